import { once } from "node:events";
import { chmod, lstat, mkdir, realpath, rm } from "node:fs/promises";
import { connect, type Server } from "node:net";
import { dirname, join } from "node:path";
import { codeOf } from "@ccgram/session-core/ports";
import { digestOf } from "../secrets.js";

/** macOS allows 104 bytes with the NUL, Linux 108. Node cuts a longer path short without a word. */
const MAX_PATH_BYTES = 103;

/** Where the daemon of a state folder listens for its owner. Creates nothing. */
export async function socketPathOf(directory: string): Promise<string> {
  const real = await realpath(directory).catch(() => directory);
  const beside = join(real, "run", "api.sock");
  // Not the temporary folder of the environment, which may differ between a service and a terminal.
  const path =
    Buffer.byteLength(beside) <= MAX_PATH_BYTES
      ? beside
      : `/tmp/ccgram-${process.getuid?.()}/${digestOf(real).slice(0, 32)}.sock`;
  await checkOwner(dirname(path));
  return path;
}

/** Whoever controls the folder could pose as the daemon. */
async function checkOwner(folder: string): Promise<void> {
  const stats = await lstat(folder).catch(() => null);
  if (stats && (!stats.isDirectory() || stats.uid !== process.getuid?.())) {
    throw new Error(`${folder} is not a folder of this user, so the daemon's socket cannot be there.`);
  }
}

async function isAnswering(path: string): Promise<boolean> {
  const probe = connect(path);
  try {
    await once(probe, "connect");
    return true;
  } catch (error) {
    return !["ECONNREFUSED", "ENOTSOCK", "ENOENT"].includes(codeOf(error) ?? "");
  } finally {
    probe.destroy();
  }
}

/** Replaces the socket of a daemon that was killed, but never that of one that runs. */
export async function listenLocally(server: Server, directory: string): Promise<string> {
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const path = await socketPathOf(directory);
  // The folder keeps others out between the bind and the chmod.
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await checkOwner(dirname(path));
  await chmod(dirname(path), 0o700);
  try {
    await once(server.listen(path), "listening");
  } catch (error) {
    if (codeOf(error) !== "EADDRINUSE") throw error;
    if (await isAnswering(path)) throw new Error(`Another ccgram is already listening at ${path}.`);
    await rm(path, { force: true });
    await once(server.listen(path), "listening");
  }
  await chmod(path, 0o600);
  return path;
}
