import { randomUUID } from "node:crypto";
import { keyBytes, NotWrittenError, type TerminalInput } from "@ccgram/session-core/ports";
import { condition, type Command } from "./control/command.js";
import type { Client } from "./link.js";

export interface PaneAddress {
  client: Client;
  window: string;
  pane: string;
}

const REFUSED = "ccgram-refused";
const BYTES_PER_COMMAND = 512;
/** tmux encodes these as the program asked. Some other chords it would type as their names. */
const SENT_BY_NAME = /^(Enter|Escape|Tab|BSpace|Up|Down|Left|Right|Home|End|C-[a-z])$/;

/** A format that is true only for this pane in this window. tmux gives a missing target other fields. */
export function isPane({ window, pane }: PaneAddress): string {
  return `#{==:#{window_id}#{pane_id},${window}${pane}}`;
}

/**
 * Runs `commands` only if the pane can take input. The check runs inside tmux, so nothing comes between:
 * a paste into a dead pane crashes a 3.3 server, and copy mode swallows keys.
 */
export async function whileWritable(
  address: PaneAddress,
  commands: Command[],
  buffer?: { name: string; text: string },
): Promise<void> {
  const { client, pane } = address;
  const outputs = await client.run(
    ...(buffer ? [["set-buffer", "-b", buffer.name, "--", buffer.text]] : []),
    [
      ...condition(pane, `#{&&:${isPane(address)},#{==:#{pane_dead}#{pane_input_off},00}}`),
      [["copy-mode", "-q", "-t", pane], ...commands],
      [["display-message", "-p", REFUSED]],
    ],
    ...(buffer ? [["delete-buffer", "-b", buffer.name]] : []),
  );
  if (outputs.includes(REFUSED)) throw new NotWrittenError("The pane is gone, or takes no input.");
}

export async function writeInput(address: PaneAddress, input: TerminalInput): Promise<void> {
  const { pane } = address;
  if (input.type !== "key" && input.text === "") return whileWritable(address, []);
  if (input.type === "paste") {
    const name = `ccgram-${randomUUID()}`;
    return whileWritable(address, [["paste-buffer", "-p", "-b", name, "-t", pane]], {
      name,
      text: input.text,
    });
  }
  const keys =
    input.type === "key" && SENT_BY_NAME.test(input.key)
      ? [["send-keys", "-t", pane, input.key]]
      : typing(pane, input.type === "key" ? keyBytes(input.key) : input.text);
  return whileWritable(address, [withoutSiblings(pane, keys)]);
}

/** The commands that type these exact bytes. */
export function typing(pane: string, text: string): Command[] {
  const bytes = Array.from(Buffer.from(text), (byte) => byte.toString(16));
  const commands: Command[] = [];
  for (let at = 0; at < bytes.length; at += BYTES_PER_COMMAND) {
    commands.push(["send-keys", "-t", pane, "-H", ...bytes.slice(at, at + BYTES_PER_COMMAND)]);
  }
  return commands;
}

/** `synchronize-panes` would copy keys to the other panes, so it is off for this one while they are sent. */
function withoutSiblings(pane: string, keys: Command[]): Command {
  const option = ["set-option", "-p", "-t", pane];
  const whenSynchronized = (value: string): string[] =>
    condition(pane, `#{==:#{pane_synchronized},${value}}`);
  return [
    ...whenSynchronized("1"),
    [
      [...option, "synchronize-panes", "off"],
      ...keys,
      [...option, "-u", "synchronize-panes"],
      [...whenSynchronized("0"), [[...option, "synchronize-panes", "on"]]],
    ],
    keys,
  ];
}
