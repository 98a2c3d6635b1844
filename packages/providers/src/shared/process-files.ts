import { readFile } from "node:fs/promises";
import type { ProcessInfo } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient } from "./entries.js";

/** How a file that is named after a pid dates its writer: in epoch milliseconds, and as Linux counts it. */
export const Writer = z.object({ startedAt: lenient(z.number()), procStart: lenient(z.string()) });

/** A killed agent leaves its file behind, and a later process can get the same pid. */
export async function isWrittenBy(file: z.infer<typeof Writer>, process: ProcessInfo): Promise<boolean> {
  if ((file.startedAt ?? Infinity) >= (process.startedAtMs ?? 0) - 2000) return true;
  // The wall clock may have been set since. Linux's own count of the start does not move.
  const stat = await readFile(`/proc/${process.pid}/stat`, "utf8").catch(() => "");
  return stat !== "" && stat.slice(stat.lastIndexOf(")") + 2).split(" ")[19] === file.procStart;
}
