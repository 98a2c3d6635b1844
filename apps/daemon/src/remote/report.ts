import type { DaemonReport } from "../run/report.js";
import { findDaemon } from "./daemon-client.js";

/** Null when no daemon runs for this folder. */
export async function askDaemon(directory: string): Promise<DaemonReport | null> {
  const client = await findDaemon(directory);
  return client && ((await client.owner("status")) as DaemonReport);
}
