import { ApiError } from "@ccgram/client";
import type { DaemonReport } from "../run/report.js";
import { connectToDaemon } from "./daemon-client.js";

/** Null when no daemon runs for this folder. */
export async function askDaemon(directory: string): Promise<DaemonReport | null> {
  const client = await connectToDaemon(directory).catch((error: Error) => {
    if (error.cause instanceof ApiError) return null;
    throw error;
  });
  return client && ((await client.owner("status")) as DaemonReport);
}
