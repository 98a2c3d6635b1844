import type { ContextUse, Session } from "@ccgram/protocol";
import { Sparkles, SquareTerminal } from "lucide";
import type { JSX } from "preact";
import { Icon } from "../controls/icon.js";
import { hasChat, standingOf } from "./labels.js";

/** Each agent keeps a colour of its own, without the console knowing any agent. */
const hueOf = (name: string): number =>
  name.split("").reduce((hue, letter) => (hue * 37 + letter.charCodeAt(0)) % 360, 0);

export function Avatar({ session }: { session: Session }): JSX.Element {
  const name = session.formerAgent?.provider ?? session.provider;
  return (
    <span class="avatar" aria-hidden="true" style={{ "--hue": hueOf(name) }}>
      <Icon of={hasChat(session) ? Sparkles : SquareTerminal} />
      <i class={`dot ${standingOf(session).tone}`} />
    </span>
  );
}

export function ContextMeter({ context }: { context: ContextUse | null }): JSX.Element | null {
  if (!context) return null;
  const { usedTokens, limitTokens } = context;
  const tokens = `${new Intl.NumberFormat("en", { notation: "compact" }).format(usedTokens)} tokens`;
  if (!limitTokens) return <span class="fact">{tokens}</span>;
  const percent = Math.min(100, Math.round((usedTokens / limitTokens) * 100));
  return (
    <span class="fact" title={`Context used: ${tokens}`}>
      <i class={percent >= 80 ? "ring full" : "ring"} style={{ "--used": `${percent}%` }} />
      {percent}%
    </span>
  );
}
