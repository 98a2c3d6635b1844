import { hookScriptPath, installHookScript } from "@ccgram/session-core";
import {
  createBotApi,
  inspectBot,
  openPairing,
  type BotApi,
  type BotIdentity,
} from "@ccgram/telegram-adapter/setup";
import { connectionOf } from "../connection.js";
import { ok, showFinding, warn } from "../doctor/finding.js";
import { findingOf } from "../doctor/telegram.js";
import { messageOf } from "../failure.js";
import { agentsOf, hasHooks, installedAmong } from "../providers.js";
import { askDaemon } from "../remote/report.js";
import { PANE_VARIABLES } from "../run/backends.js";
import { problemsWith, routeProblems, type Configuration } from "../settings/load.js";
import { COMMAND_LINE } from "../settings/sources.js";
import { meetUser, readyChat } from "./chat.js";
import { askToken, askYesOrNo, hasTerminal } from "./questions.js";
import { saveSettings } from "./save.js";

export interface SetupOptions {
  pair?: boolean;
  /** Undefined: ask, or with no terminal, leave them. */
  hooks?: boolean;
  /** In seconds. */
  timeout: number;
}

export async function setUp(configuration: Configuration, options: SetupOptions): Promise<void> {
  const { settings, directory, problems } = configuration;
  // What is wrong in a file may be just what this run replaces. A wrong flag is not.
  const wrongFlags = problems.filter((problem) => problem.includes(` in ${COMMAND_LINE} `));
  const obstacles = [...wrongFlags, ...routeProblems(configuration)];
  if (obstacles.length > 0) throw new Error(obstacles.join(" "));
  for (const hint of configuration.hints) showFinding(warn("settings", hint, null));

  const { token, api, bot } = await connectBot(configuration);
  const contact = { api, bot, timeoutMs: options.timeout * 1000 };
  const daemon = await askDaemon(directory);
  const userIds = [...(settings.ALLOWED_USERS ?? [])];
  let chatId =
    settings.CCGRAM_GROUP_ID ?? settings.CCGRAM_HOME_CHAT_ID ?? daemon?.telegram?.homeChatId ?? null;
  const needsLink = options.pair || userIds.length === 0 || chatId === null;
  const isAttended = needsLink || hasTerminal();

  // Telegram serves one poller, and the daemon must not be disturbed.
  const pairing = daemon?.telegram ? null : openPairing({ api, bot, knownUsers: [...userIds] });
  if (pairing && bot.webhookHost) {
    await api.call("deleteWebhook", {});
    showFinding(
      warn("token", `Removed the webhook to ${bot.webhookHost}, which kept messages from ccgram.`, null),
    );
  }
  if (needsLink || chatId === null) {
    if (!pairing) throw new Error("The running daemon is polling Telegram. Stop it, then run this again.");
    const start = await meetUser(contact, pairing);
    // A newcomer joins the chat that is in use. Only someone who was allowed already moves it.
    const isNew = !userIds.includes(start.userId);
    if (isNew) userIds.push(start.userId);
    if (chatId === null || !isNew) chatId = start.chatId;
  }
  chatId = await readyChat(contact, chatId, isAttended, pairing);
  saveSettings(configuration, { token, userIds, chatId });
  await offerHooks(configuration, options.hooks);

  if (pairing && isAttended) {
    const pressed = await pairing.sendTest(chatId, userIds);
    console.log("\nPress Finish in Telegram…");
    if (!(await pressed(contact.timeoutMs)))
      throw new Error("The settings are saved, but the button was not pressed in time.");
    showFinding(ok("delivery", "A message went out, and your answer came back."));
  } else {
    await api.call("sendMessage", { chat_id: chatId, text: "✅ ccgram is set up." });
    showFinding(ok("delivery", "A message went out."));
  }
  const replaced = problemsWith(configuration, "TELEGRAM_BOT_TOKEN", "ALLOWED_USERS", "CCGRAM_GROUP_ID");
  const left = problems.filter((problem) => !replaced.includes(problem));
  if (left.length > 0)
    throw new Error(`Telegram is set up, but the daemon will not start. ${left.join(" ")}`);
  const session = settings.TMUX_SESSION_NAME;
  const desk =
    configuration.env.TMUX && !session
      ? "the tmux session that ccgram runs in"
      : `\`tmux new -A -s ${session ?? "ccgram"}\``;
  console.log(
    daemon
      ? "\nRestart the running daemon to apply any change."
      : "\nNow run `ccgram`, or `ccgram service install` to keep it running.",
  );
  if (!daemon?.telegram) console.log(`Then write in a new topic, or start an agent in ${desk}.`);
}

/** Asks until Telegram accepts a token. */
async function connectBot({
  settings,
  problems,
}: Configuration): Promise<{ token: string; api: BotApi; bot: BotIdentity }> {
  let token = settings.TELEGRAM_BOT_TOKEN;
  if (!token && !hasTerminal()) {
    const malformed = problems.find((problem) => problem.startsWith("TELEGRAM_BOT_TOKEN"));
    throw new Error(malformed ?? "There is no terminal to ask in. Set TELEGRAM_BOT_TOKEN, or pass --token.");
  }
  if (!token)
    console.log("Open https://t.me/BotFather, send /newbot, and paste the token that it gives you.");
  for (; ; token = undefined) {
    token ??= await askToken();
    const api = createBotApi(await connectionOf(token, settings));
    const bot = await inspectBot(api);
    if ("id" in bot) {
      showFinding(ok("token", `@${bot.username}`));
      return { token, api, bot };
    }
    if (!hasTerminal()) throw new Error(`${bot.message} ${bot.remedy}`);
    showFinding(findingOf("token", bot));
  }
}

async function offerHooks(configuration: Configuration, wanted: boolean | undefined): Promise<void> {
  const { directory } = configuration;
  const agents = await installedAmong(agentsOf(configuration).filter(hasHooks));
  const script = hookScriptPath(directory);
  const statuses = await Promise.all(agents.map(({ hooks }) => hooks.status(script).catch(() => null)));
  const lacking = agents.filter(
    (_, index) =>
      statuses[index]?.hasOriginal || !statuses[index]?.events.every(({ installed }) => installed),
  );
  if (lacking.length === 0) return;
  const question = `Install hooks for ${lacking.map(({ label }) => label).join(", ")}? They make status and approvals instant.`;
  if (!(wanted ?? (hasTerminal() && (await askYesOrNo(question))))) return;
  await installHookScript(directory, PANE_VARIABLES);
  for (const { hooks, label } of lacking) {
    showFinding(
      await hooks.install(script).then(
        ({ file }) => ok("hooks", `${label}: ${file}`),
        (error: unknown) =>
          warn("hooks", messageOf(error), "Repair that file, then run `ccgram doctor --fix`."),
      ),
    );
  }
}
