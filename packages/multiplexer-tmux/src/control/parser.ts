import { StringDecoder } from "node:string_decoder";

export type ControlMessage =
  /** `ours` is false for the start-up command and for the user's hooks. */
  | { type: "reply"; ok: boolean; ours: boolean; body: string }
  | { type: "notification"; name: string; rest: string };

/** Returns a function that turns the next bytes of a control client's output into whole messages. */
export function createControlParser(): (chunk: Buffer) => ControlMessage[] {
  const decoder = new StringDecoder("utf8");
  let partial = "";
  let block: { guard: string; lines: string[] } | null = null;

  function readLine(line: string): ControlMessage | null {
    if (!block) {
      const [, name, rest = ""] = /^%([a-z-]+)(?: (.*))?$/s.exec(line) ?? [];
      if (name !== "begin") return name ? { type: "notification", name, rest } : null;
      if (/^\d+ \d+ \d+$/.test(rest)) block = { guard: rest, lines: [] };
      return null;
    }
    // Bodies are not escaped, and a screen can show `%end 1 2 1`: only the exact guard closes a block.
    const { guard, lines } = block;
    const ok = line === `%end ${guard}`;
    if (!ok && line !== `%error ${guard}`) {
      lines.push(line);
      return null;
    }
    block = null;
    return { type: "reply", ok, ours: guard.endsWith(" 1"), body: lines.join("\n") };
  }

  return (chunk) => {
    const lines = decoder.write(chunk).split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    return lines.flatMap((line) => readLine(line) ?? []);
  };
}
