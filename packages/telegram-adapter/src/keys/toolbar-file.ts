import { readFile } from "node:fs/promises";
import { KeyName } from "@ccgram/protocol";
import { codeOf, reasonOf } from "@ccgram/session-core/ports";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parse, TomlError } from "smol-toml";
import * as z from "zod";
import { BUILT_IN_ACTIONS, type Effect, type ToolbarAction } from "./toolbar-actions.js";

const MAX_NAME = 24;
const MAX_ROW = 8;
/** Telegram's limit for one keyboard. */
const MAX_BUTTONS = 100;

export interface Layout {
  style: "emoji" | "text" | "emoji_text";
  /** Absent: the agent's own rows. */
  rows?: string[][];
}

interface ToolbarFile {
  /** The built-in ones too. */
  actions: Map<string, ToolbarAction>;
  layouts: Map<string, Layout>;
  /** What was skipped, and why. */
  problems: string[];
}

/** tmux's names, which it reads in any letter case. */
const KEY_SPELLINGS = new Map([
  ..."Enter Escape Tab Space BSpace DC Up Down Left Right Home End PPage NPage"
    .split(" ")
    .map((name): [string, string] => [name.toLowerCase(), name]),
  ...Object.entries({ esc: "Escape", btab: "S-Tab", delete: "DC" }),
  ...Object.entries({ pageup: "PPage", pgup: "PPage", pagedown: "NPage", pgdn: "NPage" }),
]);

function keyNamed(written: string): string | undefined {
  const [, modifiers = "", base = ""] = /^((?:[cms]-)*)(.*)$/i.exec(written.replace(/^\^(?=.)/, "C-")) ?? [];
  const usual = KEY_SPELLINGS.get(base.toLowerCase()) ?? (base.length > 1 ? base.toUpperCase() : base);
  return KeyName.safeParse(modifiers.toUpperCase() + usual).data;
}

const folded = (name: string): string => name.trim().toLowerCase();
const Word = z.string().transform(folded);
const Table = z.record(z.string(), z.unknown());
/** Letter case means nothing in a table's own keys. */
const Fields = Table.transform((table) =>
  Object.fromEntries(Object.entries(table).map(([name, value]) => [folded(name), value])),
);

const Sections = Fields.pipe(z.object({ actions: Table.default({}), providers: Table.default({}) }).loose());
const ActionEntry = Fields.pipe(
  z.strictObject({
    emoji: z.string().trim().default(""),
    text: z.string().trim().default(""),
    type: Word.pipe(z.enum(["key", "text"], 'must be "key" or "text"')),
    payload: z.string("must be a quoted text").min(1, "is empty"),
    literal: z.boolean().default(false),
    read_state: z.boolean().default(false),
  }),
);
const LayoutEntry = Fields.pipe(
  z.strictObject({
    style: Word.pipe(z.enum(["emoji", "text", "emoji_text"])).default("emoji_text"),
    buttons: z.array(z.array(Word, "must be a row of action names")).optional(),
  }),
);

function effectOf({ type, payload, literal }: z.infer<typeof ActionEntry>): Effect {
  if (type === "text") return { type, text: payload };
  if (literal || /^\p{P}$|^\p{S}$/u.test(payload)) return { type: "bytes", bytes: payload };
  const keys = payload.trim().split(/\s+/).map(keyNamed);
  if (keys.every((name) => name !== undefined)) return { type: "keys", keys };
  throw new Error(`${JSON.stringify(payload)} is not a key. To type it, add literal = true`);
}

function actionOf(name: string, entry: unknown): ToolbarAction {
  if (name.length > MAX_NAME) throw new Error(`a name has at most ${MAX_NAME} characters`);
  const fields = ActionEntry.parse(entry);
  if (!fields.emoji && !fields.text) throw new Error("it needs an emoji or a text");
  return { emoji: fields.emoji, text: fields.text, effect: effectOf(fields), readsMode: fields.read_state };
}

function faultIn(error: unknown): string {
  if (error instanceof TomlError) return `line ${error.line}: ${error.message.split("\n")[0]}`;
  if (!(error instanceof z.ZodError)) return reasonOf(error);
  return error.issues.map(({ path, message }) => `${path.join(".")} ${message}`.trim()).join("; ");
}

/** Never rejects. A missing file gives the built-in actions, and a bad entry costs only itself. */
export async function readToolbarFile(path: string | null): Promise<ToolbarFile> {
  const file: ToolbarFile = {
    actions: new Map(Object.entries(BUILT_IN_ACTIONS)),
    layouts: new Map(),
    problems: [],
  };
  const complain = (where: string, reason: string): void => void file.problems.push(`${where}: ${reason}`);

  function layoutOf(where: string, entry: unknown): Layout {
    const { style, buttons } = LayoutEntry.parse(entry);
    const rows = buttons?.map((row) => {
      const known = row.filter((name) => file.actions.has(name));
      for (const name of row) if (!known.includes(name)) complain(where, `there is no action "${name}"`);
      if (known.length > MAX_ROW) complain(where, `a row holds at most ${MAX_ROW} buttons`);
      return known.slice(0, MAX_ROW);
    });
    const count = rows?.flat().length ?? 0;
    if (count > MAX_BUTTONS) throw new Error(`a toolbar holds at most ${MAX_BUTTONS} buttons`);
    return count > 0 ? { style, rows } : { style };
  }

  function each(section: string, table: object, read: (name: string, entry: unknown) => void): void {
    for (const [name, entry] of Object.entries(table)) {
      try {
        read(folded(name), entry);
      } catch (error) {
        complain(`[${section}.${name}]`, faultIn(error));
      }
    }
  }

  if (path === null) return file;
  try {
    const { actions, providers, ...others } = Sections.parse(parse(legacyHookDecode(await readFile(path))));
    for (const name of Object.keys(others)) complain(name, "only [actions] and [providers] are read");
    each("actions", actions, (name, entry) => file.actions.set(name, actionOf(name, entry)));
    each("providers", providers, (name, entry) =>
      file.layouts.set(name, layoutOf(`[providers.${name}]`, entry)),
    );
  } catch (error) {
    if (codeOf(error) !== "ENOENT") complain("The whole file", faultIn(error));
  }
  return file;
}
