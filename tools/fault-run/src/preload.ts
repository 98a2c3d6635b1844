// Loaded into the daemon with --import. It bends that one process to what a file says, and follows the file.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";
import path from "node:path";

export interface Conditions {
  clockSkewMs: number;
  missesFileEvents: boolean;
  /** The process with this id kills itself once it has written this much of the prompt with this mark to tmux. */
  dies: { pid: number; mark: string; after: "paste" | "Enter" } | null;
}

const file = process.env.FAULT_RUN_CONDITIONS ?? "";
delete process.env.NODE_OPTIONS;

const read = (): Conditions => JSON.parse(fs.readFileSync(file, "utf8")) as Conditions;
let conditions: Conditions;
fs.watch(path.dirname(file), { persistent: false }, () => (conditions = read()));
conditions = read();

const trueNow = Date.now;
Date.now = () => trueNow() + conditions.clockSkewMs;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget) as Date,
});

fs.watch = new Proxy(fs.watch, {
  apply(watch, self, args) {
    const watcher = Reflect.apply(watch, self, args) as fs.FSWatcher;
    const emit = watcher.emit.bind(watcher);
    watcher.emit = (event: string, ...rest: unknown[]) =>
      !(event === "change" && conditions.missesFileEvents) && emit(event, ...rest);
    return watcher;
  },
});
syncBuiltinESMExports();

let markedPane: string | undefined;

function isFatal(chunk: string): boolean {
  const write = /paste-buffer|send-keys.*Enter/.exec(chunk)?.[0];
  // The watcher may not have told of it yet.
  const dies = write && read().dies;
  if (!dies || dies.pid !== process.pid) return false;
  // Punctuation goes to tmux as octal.
  const commands = chunk.replace(/\\(\d{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
  const pane = /-t "(%\d+)"/.exec(commands)?.[1];
  if (write !== "paste-buffer") return markedPane !== undefined && pane === markedPane;
  if (!commands.includes(dies.mark)) return false;
  markedPane = pane;
  return dies.after === "paste";
}

Socket.prototype.write = new Proxy(Reflect.get(Socket.prototype, "write"), {
  apply(write, socket, args) {
    const result = Reflect.apply(write, socket, args) as boolean;
    if (isFatal(String(args[0]))) process.kill(process.pid, "SIGKILL");
    return result;
  },
});
