import type { Status } from "@ccgram/protocol";
import type { AgentState, ScreenReading } from "../ports/index.js";

interface Signals {
  /** The agent's pid file, title or extension. */
  own: AgentState | null;
  backend: AgentState | null;
  screen: Pick<ScreenReading, "state">;
  hook: AgentState | null;
  transcript: AgentState | null;
}

export interface DecidedState {
  state: AgentState;
  source: Status["source"];
}

/** Hooks and transcripts rank below a recognised screen, because an interrupt or a denial leaves no trace in them. */
export function decideState({ own, backend, screen, hook, transcript }: Signals): DecidedState | null {
  if (own) return { state: own, source: "native" };
  // A backend's `blocked` can outlast its dialog, so a screen that shows the input box overrules it.
  if (backend && !(backend === "blocked" && screen.state)) return { state: backend, source: "native" };
  if (screen.state) return { state: screen.state, source: "screen" };
  if (hook && hook !== "blocked") return { state: hook, source: "hook" };
  return transcript && { state: transcript, source: "transcript" };
}
