import { existsSync } from "node:fs";
import { coalesced } from "../scheduling/serial.js";
import { procTable } from "./proc.js";
import { psTable } from "./ps.js";
import type { ProcessTable } from "./table.js";

/** Gives a function that reads the processes as they are now. */
export function systemProcesses(): () => Promise<ProcessTable> {
  // Some Linux kernels are built without the lists of children.
  if (!existsSync(`/proc/self/task/${process.pid}/children`)) return coalesced(psTable);
  const table = procTable();
  return () => Promise.resolve(table);
}
