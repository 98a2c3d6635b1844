/** How far an action has got. Each stage but the last is committed before its first write. */
export type Stage =
  | "reserved"
  /** A prompt's text may stand in the input box. No key that submits it has been written. */
  | "drafting"
  /** It may have taken effect. */
  | "acting"
  /** The terminal has taken the key that submits a prompt. */
  | "entered";

/** Stands in for the receipt until there is one, so it is what a crash leaves. */
export interface Progress {
  type: "progress";
  sessionId: string;
  stage: Stage;
  atMs: number;
}
