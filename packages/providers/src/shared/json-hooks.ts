import { hookCommand, type HookStatus, type HookSupport } from "@ccgram/session-core/ports";
import * as z from "zod";
import { readIfPresent, replaceFile } from "./files.js";
import type { JsonDocument } from "./json-document.js";

interface JsonHooks {
  provider: string;
  /** A settings file shaped `hooks.<Event>[].hooks[]`. */
  file: string;
  events: readonly string[];
  /** Written beside `type` and `command`, such as `timeout`. */
  fields: Readonly<Record<string, string | number | boolean>>;
  /** The events may also stand at the top of the file. */
  flat?: boolean;
}

const Settings = z.looseObject({ hooks: z.record(z.string(), z.unknown()).optional() });
const Groups = z.array(
  z
    .object({
      matcher: z.string().default(""),
      hooks: z.array(z.looseObject({ command: z.string().catch("") })),
    })
    .catch({ matcher: "", hooks: [] }),
);

/** What the Python ccgram installed. */
const ORIGINAL = /(^|[\s/'"])ccgram['"]? hook\b|-m ccgram\.main hook\b/;

/** Where the map of events is. */
type Root = readonly ["hooks"] | readonly [];
const NESTED: Root = ["hooks"];

interface Entry {
  root: Root;
  event: string;
  group: number;
  index: number;
  matcher: string;
  hook: { command: string };
}

function eventsOf(document: JsonDocument, root = NESTED): Record<string, unknown> | undefined {
  const settings = Settings.safeParse(document.value());
  if (!settings.success) throw new SyntaxError("the settings and their `hooks` must be objects");
  return root.length === 0 ? settings.data : settings.data.hooks;
}

function groupsOf(document: JsonDocument, root: Root, event: string): z.infer<typeof Groups> | undefined {
  return Groups.safeParse(eventsOf(document, root)?.[event]).data;
}

/** Ours, wherever the script was then, and the original's. */
function ownEntries(document: JsonDocument, provider: string, root: Root): Entry[] {
  const isOwn = (command: string): boolean =>
    ORIGINAL.test(command) ||
    (/^exec \/bin\/sh .*hook[^/]* \w+$/.test(command) && command.endsWith(` ${provider}`));
  return Object.keys(eventsOf(document, root) ?? {}).flatMap((event) =>
    (groupsOf(document, root, event) ?? []).flatMap(({ matcher, hooks }, group) =>
      hooks.flatMap((hook, index) =>
        isOwn(hook.command) ? [{ root, event, group, index, matcher, hook }] : [],
      ),
    ),
  );
}

/** Also removes whatever held nothing but this entry. */
function removeEntry(document: JsonDocument, { root, event, group, index }: Entry): void {
  const groups = groupsOf(document, root, event) ?? [];
  if (groups[group]?.hooks.length !== 1) document.remove([...root, event, group, "hooks", index]);
  else if (groups.length > 1) document.remove([...root, event, group]);
  else if (root.length === 0 || Object.keys(eventsOf(document) ?? {}).length > 1)
    document.remove([...root, event]);
  else document.remove(["hooks"]);
}

function addGroup(document: JsonDocument, event: string, group: object): void {
  const events = eventsOf(document);
  if (!events) document.append([], { [event]: [group] }, "hooks");
  else if (!(event in events)) document.append(["hooks"], [group], event);
  else if (Array.isArray(events[event])) document.append(["hooks", event], group);
  else throw new SyntaxError(`hooks.${event} must be a list`);
}

/** Installs hooks in an agent's JSON settings and leaves every other byte of the file alone. */
export function jsonHookInstaller({
  provider,
  file,
  events,
  fields,
  flat,
}: JsonHooks): Omit<HookSupport, "read"> {
  const roots: Root[] = flat ? [NESTED, []] : [NESTED];
  const entriesIn = (document: JsonDocument): Entry[] =>
    roots.flatMap((root) => ownEntries(document, provider, root));
  const isFor = (entry: Entry, event: string): boolean => entry.event === event && entry.matcher === "";

  async function edit(command: string | null, change: (document: JsonDocument) => void): Promise<HookStatus> {
    const { JsonDocument } = await import("./json-document.js");
    const source = (await readIfPresent(file)) ?? "";
    const document = new JsonDocument(source);
    const unchanged = document.text;
    try {
      const originals = (): number =>
        entriesIn(document).filter(({ hook }) => ORIGINAL.test(hook.command)).length;
      const originalsBefore = originals();
      change(document);
      const entries = entriesIn(document).filter(({ hook }) => hook.command === command);
      if (originals() < originalsBefore) await replaceFile(`${file}.before-ccgram`, source, 0o600);
      if (document.text !== unchanged) await replaceFile(file, document.text);
      const installed = events.map((event) => ({
        name: event,
        installed: entries.some((entry) => isFor(entry, event)),
      }));
      return { file, events: installed, ...(originals() > 0 && { hasOriginal: true }) };
    } catch (cause) {
      if (!(cause instanceof SyntaxError)) throw cause;
      throw new Error(`${file} cannot be read (${cause.message}), so it was left as it is.`, { cause });
    }
  }

  return {
    install(script) {
      const hook = { type: "command", command: hookCommand(script, provider), ...fields };
      return edit(hook.command, (document) => {
        const entries = entriesIn(document);
        const kept = events.map((event) => entries.find((entry) => isFor(entry, event)));
        events.forEach((event, index) => {
          if (!kept[index]) addGroup(document, event, { hooks: [hook] });
        });
        // Backwards, so that a removal moves nothing that is still to be visited.
        for (const entry of entries.toReversed()) {
          if (!kept.includes(entry)) removeEntry(document, entry);
          else if (entry.hook.command !== hook.command) {
            document.replace([...entry.root, entry.event, entry.group, "hooks", entry.index], hook);
          }
        }
      });
    },
    uninstall: () =>
      edit(null, (document) => {
        for (const entry of entriesIn(document).toReversed()) removeEntry(document, entry);
      }),
    status: (script) => edit(hookCommand(script, provider), () => {}),
  };
}
