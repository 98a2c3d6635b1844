// Loaded into the daemon with --import. It bends that one process to what a file says, and follows the file.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";
import path from "node:path";

export interface Conditions {
  clockSkewMs: number;
  missesFileEvents: boolean;
  /** The process with this id kills itself between a paste and its Enter. */
  diesAfterPaste: number | null;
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

Socket.prototype.write = new Proxy(Reflect.get(Socket.prototype, "write"), {
  apply(write, socket, args) {
    const result = Reflect.apply(write, socket, args) as boolean;
    if (conditions.diesAfterPaste === process.pid && String(args[0]).includes("paste-buffer"))
      process.kill(process.pid, "SIGKILL");
    return result;
  },
});
