// The command line of the agterm stand-in. Like the real one, it does not read AGTERM_SOCKET.
import { createConnection } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

/** Each command's options. One that ends in `=` takes a value. */
const COMMANDS = {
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

function fail(code, message) {
  console.error(`Error: ${message}`);
  process.exit(code);
}

function readArguments(words) {
  const command = [words.slice(0, 2).join(" "), words[0]].find((name) => name in COMMANDS);
  if (!command) throw new Error("Unknown subcommand");
  const options = [...COMMANDS[command], "json", "socket="].map((name) => [
    name.replace("=", ""),
    { type: name.endsWith("=") ? "string" : "boolean" },
  ]);
  const { values, positionals } = parseArgs({
    args: words.slice(command.split(" ").length),
    options: Object.fromEntries(options),
    allowPositionals: command === "session rename",
  });
  if (values.lines && (values.all || !(values.lines > 0))) throw new Error("Invalid --lines");
  if (values.workspace && values["workspace-name"]) throw new Error("--workspace excludes --workspace-name");
  return {
    cmd: command.replace(" ", "."),
    ...values,
    ...(positionals.length > 0 && { name: positionals[0] }),
  };
}

let parsed;
try {
  parsed = readArguments(process.argv.slice(2));
} catch (error) {
  fail(64, `${error.message}\nUsage: agtermctl <subcommand> [options]`);
}
const { cmd, socket, json, target = "active", stdin, ...args } = parsed;
const { AGTERM_STATE_DIR, HOME } = process.env;
const folder = AGTERM_STATE_DIR ?? (HOME ? `${HOME}/Library/Application Support/agterm` : "/tmp/agterm");
const path = socket ?? `${folder}/agterm.sock`;
const print = (value) => console.log(JSON.stringify(value).replaceAll("/", "\\/"));

async function ask(request) {
  const line = `${JSON.stringify(request)}\n`;
  if (Buffer.byteLength(line) > 1024 * 1024) fail(1, "request too large");
  const connection = createConnection(path);
  connection.write(line);
  const reply = await text(connection).catch((error) =>
    fail(1, `${error.syscall}(${path}) failed: ${error.code}`),
  );
  if (reply === "refused") fail(1, `connect(${path}) failed: Connection refused`);
  return reply ? JSON.parse(reply) : fail(1, "no reply");
}

if (cmd === "events") {
  const parent = process.ppid;
  for (let after; process.ppid === parent;) {
    const { result } = await ask({ cmd, args: { after } });
    for (const event of result.events) if (!args.kind || args.kind === event.kind) print(event);
    after = result.next;
    if (result.events.length === 0) await sleep(250);
  }
} else {
  const reply = await ask({
    cmd,
    target,
    args: { ...args, ...(stdin && { text: await text(process.stdin) }) },
  });
  if (json) print(reply);
  else console.log(reply.ok ? "ok" : reply.error);
  process.exitCode = reply.ok ? 0 : 1;
}
