/** `Session.mode` of an agent that asks before it acts. A mode is short enough for a button. */
export const DEFAULT_MODE = "Def";

/** A mode spelled out, where there is room. */
export const modeName = (mode: string): string => (mode === DEFAULT_MODE ? "Default" : mode);
