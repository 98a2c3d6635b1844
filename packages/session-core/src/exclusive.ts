import { join } from "node:path";
import { sha256 } from "./digest.js";
import type { Multiplexer } from "./ports/index.js";
import { takeLock } from "./store/lock.js";

/** Two cores would deliver twice and type over each other, so each state folder and each server gets one. */
export async function claimExclusiveUse(
  directory: string,
  home: string,
  multiplexer: Multiplexer,
): Promise<() => void> {
  const serverId = await multiplexer.serverId();
  const releaseFolder = takeLock(join(directory, "core.lock"));
  if (!releaseFolder) throw new Error(`Another ccgram is already running on ${directory}. Stop it first.`);
  if (serverId === null) return releaseFolder;

  const name = `${multiplexer.name}-${sha256(serverId).slice(0, 16)}.lock`;
  const releaseServer = takeLock(join(home, ".cache", "ccgram", "locks", name));
  if (!releaseServer) {
    releaseFolder();
    throw new Error(
      `Another ccgram is already running on this ${multiplexer.name} server (${serverId}). Stop it first.`,
    );
  }
  return () => {
    releaseServer();
    releaseFolder();
  };
}
