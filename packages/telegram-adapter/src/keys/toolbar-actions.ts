import * as z from "zod";

/** What a toolbar button does. */
export const Effect = z.discriminatedUnion("type", [
  z.object({ type: z.literal("keys"), keys: z.array(z.string()) }),
  z.object({ type: z.literal("bytes"), bytes: z.string() }),
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("command"), name: z.string() }),
  z.object({ type: z.literal("close") }),
]);
export type Effect = z.infer<typeof Effect>;

export interface ToolbarAction {
  emoji: string;
  text: string;
  effect: Effect;
  /** The agent's mode is read again after the tap. */
  readsMode?: boolean;
}

const key = (emoji: string, text: string, name: string): ToolbarAction => ({
  emoji,
  text,
  effect: { type: "keys", keys: [name] },
});
const command = (emoji: string, text: string, name: string): ToolbarAction => ({
  emoji,
  text,
  effect: { type: "command", name },
});

export const BUILT_IN_ACTIONS: Readonly<Record<string, ToolbarAction>> = {
  screen: command("📷", "Screen", "screenshot"),
  live: command("📺", "Live", "live"),
  last: command("📄", "Last", "last"),
  getfile: command("📥", "Get file", "send"),
  diff: command("🔍", "Diff", "diff"),
  close: { emoji: "✖", text: "Close", effect: { type: "close" } },
  ctrlc: key("⏹", "Ctrl-C", "C-c"),
  mode: { ...key("🔀", "Mode", "S-Tab"), readsMode: true },
  think: key("💭", "Think", "M-t"),
  yolo: { ...key("🎲", "YOLO", "C-y"), readsMode: true },
  esc: key("⎋", "Esc", "Escape"),
  tab: key("⇥", "Tab", "Tab"),
  enter: key("⏎", "Enter", "Enter"),
  up: key("🔼", "Up", "Up"),
  down: key("🔽", "Down", "Down"),
  eof: key("^D", "EOF", "C-d"),
  susp: key("^Z", "Susp", "C-z"),
  model: { emoji: "🧠", text: "Model", effect: { type: "text", text: "/model" } },
};

/** For a terminal whose program is not known. */
export const PLAIN_ROWS = [
  ["screen", "ctrlc", "live"],
  ["up", "enter", "down"],
  ["esc", "getfile", "close"],
];
