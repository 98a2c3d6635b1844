import { setTimeout as sleep } from "node:timers/promises";
import {
  inspectBot,
  inspectChat,
  type BotApi,
  type BotIdentity,
  type Pairing,
} from "@ccgram/telegram-adapter/setup";
import { renderUnicodeCompact } from "uqr";
import { describeFinding, ok, showFinding } from "../doctor/finding.js";
import { findingOf } from "../doctor/telegram.js";
import { oneLine } from "../remote/text.js";

/** The bot that is being set up, and how long to wait for its user. */
interface Contact {
  api: BotApi;
  bot: BotIdentity;
  timeoutMs: number;
}

const RECHECK_MS = 2000;

/** Shows the links, and learns the user and the chat from the `/start` that they send. */
export async function meetUser(
  { bot, timeoutMs }: Contact,
  pairing: Pairing,
): Promise<{ userId: number; chatId: number }> {
  const group = `In a group with topics:\n  ${pairing.groupLink}`;
  const alone = `In a private chat${bot.hasPrivateTopics ? "" : " (needs Threaded Mode, from @BotFather)"}:\n  ${pairing.privateLink}`;
  const [link, ways] = bot.hasPrivateTopics
    ? [pairing.privateLink, [alone, group]]
    : [pairing.groupLink, [group, alone]];
  console.log(
    `\n${renderUnicodeCompact(link)}\n\nWhere do you want your agents? The QR code is the first link.\n`,
  );
  console.log(
    `${ways.join("\n")}\nOr send this there:\n  /start@${bot.username} ${pairing.code}\n\nWaiting for Telegram…`,
  );
  for (;;) {
    const start = await pairing.nextStart(timeoutMs);
    if (!start) throw new Error("Nobody opened the link in time. Run `ccgram setup` again.");
    if (start.type === "user") {
      showFinding(ok("chat", `${oneLine(start.name)} (${start.userId}) may use the bot.`));
      return start;
    }
    console.log(
      "That was sent anonymously. Turn Remain Anonymous off in your admin rights, and send it again.",
    );
  }
}

/**
 * Explains what keeps the bot from working in the chat. With `wait`, it goes on once that is put right, or in
 * another chat if the user sends the code there. Resolves to the chat's id.
 */
export async function readyChat(
  contact: Contact,
  firstChatId: number,
  wait: boolean,
  pairing: Pairing | null,
): Promise<number> {
  const deadline = performance.now() + contact.timeoutMs;
  let chatId = firstChatId;
  let shown = "";
  for (let bot = contact.bot; ;) {
    const chat = await inspectChat(contact.api, bot, chatId);
    const advice = chat.obstacles.map((obstacle) => describeFinding(findingOf("chat", obstacle))).join("\n");
    const blocker = chat.obstacles.find(({ blocking }) => blocking);
    if (blocker && (!wait || performance.now() > deadline))
      throw new Error(`${blocker.message} ${blocker.remedy}`);
    if (advice && advice !== shown) console.log(blocker ? `${advice}\nWaiting for that…` : advice);
    shown = advice;
    if (!blocker) {
      showFinding(ok("chat", `The bot can make topics in ${chat.title}.`));
      return chat.chatId;
    }
    const start = await (pairing ? pairing.nextStart(RECHECK_MS) : sleep(RECHECK_MS, null));
    chatId = start?.type === "user" ? start.chatId : chat.chatId;
    const fresh = await inspectBot(contact.api);
    if ("id" in fresh) bot = fresh;
  }
}
