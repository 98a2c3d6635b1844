import { oneLine } from "../remote/text.js";

/** The links between an agent and a phone, in the order of the report. */
export type Check =
  "settings" | "daemon" | "token" | "chat" | "multiplexer" | "agents" | "hooks" | "transcripts" | "delivery";

export interface Finding {
  check: Check;
  /** `fail`: messages do not get through. `warn`: they do, but something is missing. */
  state: "ok" | "warn" | "fail";
  message: string;
  remedy: string | null;
  /** Applies the remedy, for `--fix`. */
  fix?: () => unknown;
}

export const ok = (check: Check, message: string): Finding => ({ check, state: "ok", message, remedy: null });

export function warn(check: Check, message: string, remedy: string | null, fix?: Finding["fix"]): Finding {
  return { check, state: "warn", message, remedy, fix };
}

export const fail = (check: Check, message: string, remedy: string): Finding => ({
  check,
  state: "fail",
  message,
  remedy,
});

const MARKS = { ok: "✓", warn: "⚠", fail: "✗" };
const CHECK_WIDTH = 12;

export function describeFinding({ check, state, message, remedy }: Finding): string {
  const line = `${MARKS[state]} ${check.padEnd(CHECK_WIDTH)} ${oneLine(message)}`;
  return remedy ? `${line}\n${" ".repeat(CHECK_WIDTH + 3)}→ ${oneLine(remedy)}` : line;
}

export const showFinding = (finding: Finding): void => console.log(describeFinding(finding));
