import type { Session } from "@ccgram/protocol";
import type { Bot } from "../bot.js";
import { providerOf } from "../session-kind.js";
import { oneLine } from "../text/index.js";

type TitleState = "active" | "idle" | "done" | "dead";

const MARKS = {
  system: { active: "🟢", idle: "🟡", done: "✅", dead: "💥" },
  user: { active: "🟡", idle: "🟢", done: "✅", dead: "💥" },
};
const PREFIX = /^(?:(?:🟢|🟡|✅|💥|⚫|❌|📡|🎲|🚀)\ufe0f?\s*)+/u;
const MAX_TITLE = 128;
/** As in the titles that the original made, which carry on after a switch. */
const SHELL_LABEL = "Term";

export function stateOf({ status, formerAgent }: Session): TitleState {
  if (status.state === "dead") return "dead";
  if (formerAgent) return "done";
  return status.state === "working" ? "active" : "idle";
}

export const markOf = (bot: Bot, state: TitleState): string => MARKS[bot.settings.statusMode][state];

const labelsByBot = new WeakMap<Bot, Map<string, string>>();

/** One word each: a phone shows little of a title. */
async function labelsOf(bot: Bot): Promise<Map<string, string>> {
  const labels =
    labelsByBot.get(bot) ??
    new Map(
      (await bot.sessions.host()).agents.map(({ name, label, chat }) => [
        name,
        chat ? label.replace(/ .*/, "") : SHELL_LABEL,
      ]),
    );
  labelsByBot.set(bot, labels);
  return labels;
}

/** `<state> [📡] [🎲] <Agent> · <name>` */
export async function titleOf(
  bot: Bot,
  session: Session,
  mark = markOf(bot, stateOf(session)),
  name = session.title,
): Promise<string> {
  const provider = providerOf(session);
  const label = (await labelsOf(bot)).get(provider) ?? provider;
  const named = name.startsWith(`${label.split(" ")[0]} ▸`) ? name : `${label} · ${name}`;
  return oneLine(
    [mark, session.remoteControlUrl && "📡", session.approvalMode === "yolo" && "🎲", named]
      .filter(Boolean)
      .join(" "),
    MAX_TITLE,
  );
}

/** The name in a title that a user has edited. */
export async function nameIn(bot: Bot, title: string): Promise<string> {
  const bare = title.replace(PREFIX, "");
  const label = [...(await labelsOf(bot)).values()].find((each) => bare.startsWith(`${each} · `));
  return bare.slice(label ? label.length + 3 : 0).trim();
}

export const markIn = (title: string | null): string | undefined => /^(🟢|🟡|✅|💥)/u.exec(title ?? "")?.[0];
