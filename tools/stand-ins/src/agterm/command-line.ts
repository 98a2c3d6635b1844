import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { Invocation } from "./relay.js";

const MAX_REQUEST_BYTES = 1024 * 1024;
/** Each command's options. One that ends in `=` takes a value. */
const COMMANDS: Record<string, string[]> = {
  "window list": [],
  tree: ["window="],
  version: [],
  events: ["kind="],
  "session text": ["target=", "pane=", "lines=", "all"],
  "session type": ["target=", "pane=", "stdin"],
  "session new": [
    "cwd=",
    "no-select",
    "name=",
    "window=",
    "workspace=",
    "workspace-name=",
    "create-workspace",
  ],
  "session rename": ["target="],
  "session close": ["target="],
};

interface Reply {
  ok: boolean;
  error?: string;
  result: { events: { kind: string }[]; next: number };
}

function readArguments(words: string[]): Record<string, string | boolean | undefined> {
  const command = [words.slice(0, 2).join(" "), words[0] ?? ""].find((name) => name in COMMANDS);
  if (!command) throw new Error("Unknown subcommand");
  const options = [...(COMMANDS[command] ?? []), "json", "socket="].map(
    (name) => [name.replace("=", ""), { type: name.endsWith("=") ? "string" : "boolean" }] as const,
  );
  const { values, positionals } = parseArgs({
    args: words.slice(command.split(" ").length),
    options: Object.fromEntries(options),
    allowPositionals: command === "session rename",
  });
  if (values["lines"] && (values["all"] || !(Number(values["lines"]) > 0)))
    throw new Error("Invalid --lines");
  if (values["workspace"] && values["workspace-name"])
    throw new Error("--workspace excludes --workspace-name");
  return {
    cmd: command.replace(" ", "."),
    ...values,
    ...(positionals.length > 0 && { name: positionals[0] }),
  };
}

async function ask(path: string, request: object): Promise<Reply> {
  const line = `${JSON.stringify(request)}\n`;
  if (Buffer.byteLength(line) > MAX_REQUEST_BYTES) throw new Error("request too large");
  const connection = createConnection(path);
  connection.write(line);
  const reply = await text(connection).catch(({ syscall, code }: NodeJS.ErrnoException) => {
    throw new Error(`${syscall}(${path}) failed: ${code}`);
  });
  if (reply === "refused") throw new Error(`connect(${path}) failed: Connection refused`);
  if (!reply) throw new Error("no reply");
  return JSON.parse(reply) as Reply;
}

/** What `agtermctl` does, ending in its exit code. Like the real one, it does not read `AGTERM_SOCKET`. */
export async function runCommandLine(run: Invocation): Promise<number> {
  const print = (value: object): void => run.print("stdout", JSON.stringify(value).replaceAll("/", "\\/"));
  let failureCode = 64;
  try {
    const { cmd, socket, json, target = "active", stdin, ...args } = readArguments(run.args);
    failureCode = 1;
    const folder =
      run.stateDirectory || (run.home ? `${run.home}/Library/Application Support/agterm` : "/tmp/agterm");
    const path = String(socket ?? `${folder}/agterm.sock`);

    for (let after: number | undefined; cmd === "events";) {
      const { result } = await ask(path, { cmd, args: { after } });
      for (const event of result.events) if (!args["kind"] || args["kind"] === event.kind) print(event);
      after = result.next;
      if (result.events.length === 0) await sleep(250, undefined, { signal: run.signal });
    }
    const reply = await ask(path, { cmd, target, args: { ...args, ...(stdin && { text: run.stdin }) } });
    if (json) print(reply);
    else run.print("stdout", reply.error ?? "ok");
    return reply.ok ? 0 : 1;
  } catch (error) {
    run.print("stderr", `Error: ${(error as Error).message}`);
    if (failureCode === 64) run.print("stderr", "Usage: agtermctl <subcommand> [options]");
    return failureCode;
  }
}
