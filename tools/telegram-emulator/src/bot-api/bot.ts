import * as z from "zod";
import { Refusal, refuse } from "../state/refusal.js";
import { wireChat, wireMember } from "../state/wire.js";
import { Flag, IN_CHAT, Int, chatOf, json, method, type Method } from "./method.js";
import { characters } from "./text.js";

const Scope = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.enum(["default", "all_private_chats", "all_group_chats", "all_chat_administrators"]),
  }),
  z.strictObject({ type: z.enum(["chat", "chat_administrators"]), ...IN_CHAT }),
  z.strictObject({ type: z.literal("chat_member"), ...IN_CHAT, user_id: Int }),
]);
const SCOPED = { scope: json(Scope).default({ type: "default" }) };
const keyOf = (scope: z.output<typeof Scope>): string => Object.values(scope).join(":");

const MenuButton = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["default", "commands"]) }),
  z.object({
    type: z.literal("web_app"),
    text: z.string(),
    web_app: z.object({ url: z.string().startsWith("https://") }),
  }),
]);

export const BOT_METHODS: Record<string, Method> = {
  getMe: method({}, (_, { service }) => service.me),

  getUpdates: method(
    {
      offset: Int.optional(),
      limit: Int.default(100),
      timeout: Int.default(0),
      allowed_updates: json(z.array(z.string())).optional(),
    },
    (call, { service, hangUp }) => {
      if (!service.webhookUrl) return service.updates.poll(call, hangUp);
      throw new Refusal(
        409,
        "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
      );
    },
  ),

  // The address is only recorded. Nothing is ever sent to it.
  setWebhook: method({ url: z.string() }, (call, { service }) => {
    service.webhookUrl = call.url;
    service.updates.conflict("terminated by setWebhook request");
  }),

  deleteWebhook: method({ drop_pending_updates: Flag }, (call, { service }) => {
    service.webhookUrl = "";
    if (call.drop_pending_updates) service.updates.dropPending();
  }),

  getWebhookInfo: method({}, (_, { service }) => ({
    url: service.webhookUrl,
    has_custom_certificate: false,
    pending_update_count: service.updates.pending().length,
  })),

  getChat: method(IN_CHAT, (call, { service }) => wireChat(chatOf(service, call.chat_id))),

  getChatMember: method({ ...IN_CHAT, user_id: Int }, (call, { service }) => {
    const chat = chatOf(service, call.chat_id);
    if (call.user_id === service.bot.id) return wireMember(service.bot, chat.bot);
    const user = service.users.get(call.user_id) ?? refuse("user not found");
    const [owner] = service.users.values();
    return { user, status: user === owner && chat.type !== "private" ? "creator" : "member" };
  }),

  getChatMemberCount: method(IN_CHAT, (call, { service }) =>
    chatOf(service, call.chat_id).type === "private" ? 2 : service.users.size + 1,
  ),

  setMyCommands: method(
    { ...SCOPED, commands: json(z.array(z.object({ command: z.string(), description: z.string() }))) },
    ({ scope, commands }, { service }) => {
      if ("chat_id" in scope) chatOf(service, scope.chat_id);
      if (commands.length > 100) refuse("BOT_COMMANDS_TOO_MUCH");
      for (const { command, description } of commands) {
        if (!/^[a-z0-9_]{1,32}$/.test(command)) refuse("BOT_COMMAND_INVALID");
        if (description.trim() === "" || characters(description) > 256)
          refuse("BOT_COMMAND_DESCRIPTION_INVALID");
      }
      service.commands.set(keyOf(scope), commands);
    },
  ),

  getMyCommands: method(SCOPED, ({ scope }, { service }) => service.commands.get(keyOf(scope)) ?? []),

  deleteMyCommands: method(SCOPED, ({ scope }, { service }) => {
    service.commands.delete(keyOf(scope));
  }),

  setChatMenuButton: method(
    { chat_id: Int.optional(), menu_button: json(MenuButton).default({ type: "default" }) },
    (call, { service }) => {
      if (call.chat_id !== undefined && chatOf(service, call.chat_id).type !== "private")
        refuse("invalid chat_id specified");
      service.menuButton = call.menu_button;
    },
  ),
};
