import type { BotCommand, User, UserFromGetMe } from "@grammyjs/types";
import { Chat, nextGroupId } from "./people/chat.js";
import { createFaults, type Fault, type Faults } from "./server/faults.js";
import { startServer, type Call } from "./server/server.js";
import { NO_LIMITS, TELEGRAM_LIMITS, type FloodLimits } from "./state/flood.js";
import type { BotRights } from "./state/model.js";
import { Service } from "./state/service.js";
import type { UpdateQueue } from "./state/updates.js";

export interface TelegramOptions {
  /** Default: Telegram's own limits. `false` lifts them. */
  flood?: Partial<FloodLimits> | false;
  /** Changes what `getMe` says, such as `has_topics_enabled`. */
  me?: Partial<UserFromGetMe>;
}

export interface GroupOptions {
  title?: string;
  /** Default: a forum. */
  kind?: "forum" | "supergroup" | "group";
  /** Default: an administrator with every right. */
  bot?: Partial<BotRights>;
}

export interface TelegramEmulator extends AsyncDisposable {
  /** The Bot API root. */
  readonly url: string;
  readonly token: string;
  readonly bot: UserFromGetMe;
  /** The person who speaks unless another is named. */
  readonly user: User;
  /** A forum in which the bot is an administrator. */
  readonly group: Chat;
  addUser(name: string): User;
  createGroup(options?: GroupOptions): Chat;
  /** Opens a user's chat with the bot. Until then, the bot cannot write to them. */
  privateChat(user?: User): Chat;

  /** Every call so far, or those of one method, oldest first. */
  calls(method?: string | RegExp): Call[];
  /** The calls that Telegram itself turned down, as `method: description`. Planned faults do not count. */
  refusals(): string[];
  /** What Telegram dropped without telling the bot, such as the 101st entity. */
  readonly losses: readonly string[];
  /** The commands of a scope: `default`, `all_group_chats`, `chat:<id>` and so on. */
  commands(scope?: string): BotCommand[];
  menuButton(): object;
  readonly updates: Omit<UpdateQueue, "poll">;

  /** Makes the next call of a method fail. */
  fail: Faults["plan"];
  /** Breaks open connections, and fails every call until `goOnline`. Default: with a reset. */
  goOffline(fault?: Fault): void;
  goOnline(): void;
  setWebhook(url: string): void;
  /** Ages flood budgets, waiting updates and messages. Dates in updates stay real. */
  passTime(ms: number): void;
  /** The chats and the refusals as text, for a failure report. */
  describe(): string;
  close(): Promise<void>;
}

const BOT_ID = 7_000_001;
const TOKEN = `${BOT_ID}:AAEmulatedTokenThatOpensNothing_000`;
const ADMIN: BotRights = {
  status: "administrator",
  can_manage_topics: true,
  can_delete_messages: true,
  can_pin_messages: true,
};

export async function startTelegram(options: TelegramOptions = {}): Promise<TelegramEmulator> {
  const me: UserFromGetMe = {
    id: BOT_ID,
    is_bot: true,
    first_name: "Bot",
    username: "ccgram_test_bot",
    can_join_groups: true,
    can_read_all_group_messages: false,
    supports_inline_queries: false,
    can_connect_to_business: false,
    has_main_web_app: false,
    has_topics_enabled: true,
    allows_users_to_create_topics: true,
    can_manage_bots: false,
    supports_join_request_queries: false,
    ...options.me,
  };
  const service = new Service(
    me,
    options.flood === false ? NO_LIMITS : { ...TELEGRAM_LIMITS, ...options.flood },
  );
  const faults = createFaults();
  const server = await startServer(service, faults, TOKEN);

  function addUser(name: string): User {
    const added = { id: 1001 + service.users.size, is_bot: false, first_name: name };
    service.users.set(added.id, added);
    return added;
  }
  const user = addUser("Owner");

  function createGroup({ title = "Agents", kind = "forum", bot }: GroupOptions = {}): Chat {
    const type = kind === "group" ? "group" : "supergroup";
    const id = nextGroupId(service, type);
    return new Chat(
      service,
      service.addChat({ id, type, title, hasTopics: kind === "forum", bot: { ...ADMIN, ...bot } }),
      user,
    );
  }

  const refusals = (): string[] =>
    server.calls
      .filter(({ description, fault }) => description && !fault)
      .map(({ method, description }) => `${method}: ${description}`);

  return {
    url: server.url,
    token: TOKEN,
    bot: me,
    user,
    group: createGroup(),
    addUser,
    createGroup,
    privateChat(person = user) {
      const state =
        service.chats.get(person.id) ??
        service.addChat({
          id: person.id,
          type: "private",
          title: person.first_name,
          hasTopics: me.has_topics_enabled,
          bot: { ...ADMIN, status: "member" },
        });
      return new Chat(service, state, person);
    },
    calls: (pattern = /./) =>
      server.calls.filter(({ method }) =>
        typeof pattern === "string" ? method === pattern : pattern.test(method),
      ),
    refusals,
    losses: service.losses,
    commands: (scope = "default") => service.commands.get(scope) ?? [],
    menuButton: () => service.menuButton,
    updates: service.updates,
    fail: (...plan) => faults.plan(...plan),
    goOffline(fault = { type: "reset" }) {
      faults.outage = fault;
      server.disconnect();
    },
    goOnline: () => void (faults.outage = undefined),
    setWebhook: (url) => void (service.webhookUrl = url),
    passTime: (ms) => void (service.skewMs += ms),
    describe() {
      const chats = [...service.chats.values()].map((state) => new Chat(service, state, user).describe());
      return [...chats, "--- refused", ...new Set(refusals())].join("\n");
    },
    close: () => server.close(),
    [Symbol.asyncDispose]: () => server.close(),
  };
}
