// Plays Claude Code in a terminal. Usage: node stand-in-program <folder> [Claude's arguments]
// It logs to <folder>/<pid>.log, and takes a JSON list of steps on each connection to <folder>/<pid>.sock.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { createServer } from "node:net";
import { homedir } from "node:os";
import path from "node:path";
import { now } from "../scratch/wait.js";
import { Conversation } from "./conversation.js";
import { createKeyboard } from "./keyboard.js";
import { TMUX_LOCATION, processFields } from "./pid-file.js";
import { createLineWriter, transcriptPath } from "./records.js";
import { ENTER_SCREEN, LEAVE_SCREEN, render } from "./screen.js";
import type { Happening, Step } from "./steps.js";

const [folder = ".", ...args] = process.argv.slice(2);
const cwd = process.cwd();
const paneId = process.env.TMUX_PANE;
const config = process.env.CLAUDE_CONFIG_DIR ?? path.join(homedir(), ".claude");
const pidFile = args.includes("--no-pid-file")
  ? undefined
  : path.join(config, "sessions", `${process.pid}.json`);

if (args.includes("--version")) {
  console.log("0.0.0 (stand-in for Claude Code)");
  process.exit(0);
}
process.title = "claude";

const log = (happening: Happening, atMs = now()): void =>
  fs.appendFileSync(path.join(folder, `${process.pid}.log`), `${JSON.stringify({ atMs, ...happening })}\n`);

function firstSessionId(): string {
  const flag = args.findIndex((arg) => ["--resume", "-r", "--session-id"].includes(arg));
  if (flag >= 0) return args[flag + 1] ?? randomUUID();
  const past = path.dirname(transcriptPath(config, cwd, "any"));
  if (!args.includes("--continue") || !fs.existsSync(past)) return randomUUID();
  const modified = (name: string): number => fs.statSync(path.join(past, name)).mtimeMs;
  const [newest] = fs.readdirSync(past).toSorted((a, b) => modified(b) - modified(a));
  return newest ? path.parse(newest).name : randomUUID();
}

function open(sessionId: string): {
  sessionId: string;
  transcript: string;
  lineOf: (record: object) => string;
} {
  const transcript = transcriptPath(config, cwd, sessionId);
  log({ type: "conversation", sessionId, transcript });
  return { sessionId, transcript, lineOf: createLineWriter(sessionId, cwd) };
}

const location =
  paneId &&
  execFileSync("tmux", ["display-message", "-p", "-t", paneId, TMUX_LOCATION], { encoding: "utf8" }).trim();
const fixedFields = processFields(process.pid, cwd, location);
let current = open(firstSessionId());
let unwritten = "";
let savedState = "";

function writeTranscript(): void {
  if (!unwritten) return;
  fs.mkdirSync(path.dirname(current.transcript), { recursive: true });
  fs.appendFileSync(current.transcript, unwritten);
  unwritten = "";
}

function writePidFile(): void {
  const { dialog, isWorking } = conversation.view;
  const status = dialog
    ? { status: "waiting", waitingFor: "permission prompt" }
    : { status: isWorking ? "busy" : "idle" };
  const state = { sessionId: current.sessionId, ...status };
  if (!pidFile || JSON.stringify(state) === savedState) return;
  savedState = JSON.stringify(state);
  fs.mkdirSync(path.dirname(pidFile), { recursive: true });
  fs.writeFileSync(
    pidFile,
    JSON.stringify({ ...fixedFields, ...state, updatedAt: Date.now(), statusUpdatedAt: Date.now() }),
  );
}

function flush(): void {
  writeTranscript();
  process.stdout.write(render(conversation.view, process.stdout.columns, process.stdout.rows, cwd));
  writePidFile();
}

const conversation = new Conversation({
  write: (record) => void (unwritten += current.lineOf(record)),
  log,
  flush,
  clear() {
    writeTranscript();
    current = open(randomUUID());
  },
  exit() {
    writeTranscript();
    if (pidFile) fs.rmSync(pidFile);
    process.stdout.write(LEAVE_SCREEN);
    process.exit(0);
  },
});

let receivedAtMs = 0;
const type = createKeyboard(conversation, () => log({ type: "enter" }, receivedAtMs));
process.stdin
  .setRawMode(true)
  .setEncoding("utf8")
  .on("data", (text: string) => {
    receivedAtMs = now();
    log({ type: "bytes", text }, receivedAtMs);
    type(text);
    flush();
  });
process.stdout.on("resize", flush).write(ENTER_SCREEN);

createServer({ allowHalfOpen: true }, (socket) => {
  let request = "";
  socket.setEncoding("utf8").on("data", (text: string) => (request += text));
  socket
    .on("error", () => {})
    .on("end", () => {
      conversation.play(JSON.parse(request) as Step[]);
      const atMs = now();
      flush();
      socket.end(`${atMs}`);
    });
}).listen(path.join(folder, `${process.pid}.sock`), () => {
  flush();
  log({ type: "start", args, cwd, paneId });
});
