export const EXTENSION_HEADER = "// Written by ccgram.";

/**
 * The extension that runs inside Pi. It is text because Pi loads it from a file of its own, which has to
 * outlive an upgrade of ccgram and may import nothing of ours.
 */
export function extensionSource(folder: string): string {
  return `${EXTENSION_HEADER} It says which conversation this Pi holds and what it is doing, and takes prompts.
import fs from "node:fs";
import net from "node:net";
import path from "node:path";

const FOLDER = ${JSON.stringify(folder)};
const FILE = path.join(FOLDER, process.pid + ".json");
const SOCKET = path.join(FOLDER, process.pid + ".sock");
// It can be both installed and given with -e. The first copy does the work.
const OWNER = Symbol.for("ccgram " + FOLDER);

// Nothing here may disturb Pi.
function quietly(job) {
  try {
    return job();
  } catch {
    return undefined;
  }
}

function removeFiles() {
  for (const file of [FILE, SOCKET]) quietly(() => fs.rmSync(file));
}

export default function ccgram(pi) {
  const startedAt = Date.now();
  const procStart = quietly(() => fs.readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ")[19]);
  let context, server;
  let running = false, compacting = false, dialogs = 0;

  function publish() {
    if (globalThis[OWNER] !== pi) return;
    const report = {
      startedAt,
      procStart,
      id: context.sessionManager.getSessionId(),
      path: context.sessionManager.getSessionFile(),
      state: dialogs > 0 ? "blocked" : running || compacting ? "working" : "idle",
      listening: server.listening,
      compacting,
      model: context.model?.id,
      context: context.getContextUsage(),
    };
    fs.writeFileSync(FILE + ".new", JSON.stringify(report), { mode: 0o600 });
    fs.renameSync(FILE + ".new", FILE);
  }

  function take({ id, text, command, deliverAs }) {
    if (id !== context.sessionManager.getSessionId()) return "moved";
    if (command && !pi.getCommands().some(({ name }) => name === command)) return "unknown";
    if (!command && !context.model) return "no_model";
    if (compacting || (!running && !context.isIdle())) return "busy";
    pi.sendUserMessage(text, { deliverAs, expandPromptTemplates: Boolean(command) });
    return "taken";
  }

  function serve(socket) {
    let request = "";
    socket.setEncoding("utf8").on("error", () => {});
    socket.on("data", (text) => (request += text));
    socket.on("end", () => socket.end(quietly(() => take(JSON.parse(request))) ?? "failed"));
  }

  function start() {
    if (globalThis[OWNER] || !(context.mode ? context.mode === "tui" : context.hasUI)) return;
    globalThis[OWNER] = pi;
    fs.mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
    quietly(() => fs.rmSync(SOCKET));
    server = net.createServer({ allowHalfOpen: true }, serve).on("error", () => {}).unref();
    // A longer path would be cut short. Without the socket, prompts are typed.
    if (Buffer.byteLength(SOCKET) < 104) server.listen(SOCKET);
    process.off("exit", removeFiles).on("exit", removeFiles);
  }

  function stop(event) {
    if (globalThis[OWNER] !== pi) return;
    server.close();
    publish();
    delete globalThis[OWNER];
    process.off("exit", removeFiles);
    if (event.reason === "quit") removeFiles();
  }

  const changes = {
    session_start: start,
    session_shutdown: stop,
    agent_start: () => ((running = true), (compacting = false)),
    // Earlier versions have no agent_settled, and are idle as soon as this event is over.
    agent_end: () => setTimeout(() => quietly(() => ((running = !context.isIdle()), publish())), 50).unref(),
    agent_settled: () => (running = false),
    ui_prompt_start: () => dialogs++,
    ui_prompt_end: () => dialogs--,
    session_before_compact: () => (compacting = true),
    session_compact: () => (compacting = false),
    session_compact_failed: () => (compacting = false),
    model_select: () => {},
  };
  for (const [name, change] of Object.entries(changes)) {
    pi.on(name, (event, latest) => {
      context = latest;
      quietly(() => (change(event), publish()));
    });
  }
}
`;
}
