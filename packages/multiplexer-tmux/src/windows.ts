import { requireFolder, type CreateTarget } from "@ccgram/session-core/ports";
import { condition, literal, type Command } from "./control/command.js";
import { RefusedError } from "./control/connection.js";
import { isPane, typing, writeInput, type PaneAddress } from "./input.js";
import type { Client } from "./link.js";
import { TAG_OPTION, unescapeName } from "./listing.js";
import { newName, OWN_PREFIX } from "./own-sessions.js";

/** Agents lay out badly in tmux's 80 by 24. A person who attaches brings their own size. */
const UNATTACHED_SIZE = ["-x", "160", "-y", "48"];
/** Whoever attaches lands here. It is no shell, since an agent that was started in it would not be followed. */
const WELCOME = `trap '' INT; while echo 'Press Enter for a new window, and start your agent there.'; read -r _; do tmux new-window; done`;

/** A session needs a window. This one's name hides it, and it keeps the session when the last agent ends. */
export function newSession(name: string): string[] {
  return [
    "new-session",
    "-d",
    "-s",
    literal(name),
    "-n",
    "__main__",
    ...UNATTACHED_SIZE,
    "/bin/sh",
    "-c",
    WELCOME,
  ];
}

/** The id of the session with this name, which is made if it is missing. */
export async function ensureSession(client: Client, name: string): Promise<string> {
  async function find(): Promise<string | undefined> {
    const [body = ""] = await client.run(["list-sessions", "-F", "#{session_id} #{session_name}"]);
    const line = body.split("\n").find((row) => unescapeName(row.slice(row.indexOf(" ") + 1)) === name);
    return line?.split(" ")[0];
  }
  const known = await find();
  if (known) return known;
  await client.run(newSession(name)).catch((error: unknown) => {
    if (!(error instanceof RefusedError && error.message.includes("duplicate session"))) throw error;
  });
  const made = await find();
  if (!made) throw new Error(`tmux did not keep the session "${name}". Is destroy-unattached on?`);
  return made;
}

export function renaming(window: string, name: string): Command {
  return ["rename-window", "-t", window, "--", literal(name.replace(/\p{Cc}+/gu, " "))];
}

/** Opens a window without selecting it, and gives its id. */
export async function createWindow(client: Client, session: string, options: CreateTarget): Promise<string> {
  const folder = await startFolder(options.directory);
  const variables = Object.entries(options.env).flatMap(([name, value]) => ["-e", `${name}=${value}`]);
  // A passing name lets one line open, tag and start the window, so a crash cannot leave half of that done.
  const passingName = newName(OWN_PREFIX);
  const window = `${session}:=${passingName}`;
  const [id = ""] = await client.run(
    [
      "new-window",
      "-d",
      "-P",
      "-F",
      "#{window_id}",
      "-t",
      `${session}:`,
      "-n",
      passingName,
      ...folder,
      ...variables,
    ],
    ["set-option", "-w", "-t", window, "--", TAG_OPTION, options.tag],
    ["set-option", "-w", "-t", window, "automatic-rename", "off"],
    ["set-option", "-w", "-t", window, "allow-rename", "off"],
    ...(options.command ? typing(window, `${options.command}\r`) : []),
    renaming(window, options.name),
  );
  return id;
}

/** With `panes`, the window goes only if it has no others. One that has closed meanwhile is passed over. */
export async function closeWindow(client: Client, window: string, panes?: readonly string[]): Promise<void> {
  const closing = (pane: string): Command => [
    ...condition(pane, `#{==:#{pane_id},${pane}}`),
    [["kill-pane", "-t", pane]],
  ];
  const commands = panes?.map(closing) ?? [["kill-window", "-t", window]];
  // An empty line would detach the client.
  if (commands.length > 0) await client.run(...commands);
}

export async function splitPane(
  address: PaneAddress,
  options: { directory: string; command: string | null },
): Promise<void> {
  const folder = await startFolder(options.directory);
  const outputs = await address.client.run([
    ...condition(address.pane, isPane(address)),
    [["split-window", "-d", "-P", "-F", "#{pane_id}", "-t", address.pane, ...folder]],
  ]);
  const pane = outputs.find(Boolean);
  if (!pane) throw new Error("The pane is gone.");
  if (options.command) await writeInput({ ...address, pane }, { type: "text", text: `${options.command}\r` });
}

async function startFolder(directory: string): Promise<string[]> {
  await requireFolder(directory);
  return ["-c", literal(directory)];
}
