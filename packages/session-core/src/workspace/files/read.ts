import { constants, type Stats } from "node:fs";
import { open, realpath, stat } from "node:fs/promises";
import { basename, isAbsolute, resolve } from "node:path";
import { ProtocolError } from "@ccgram/protocol";
import { isInside, orNull, refusal } from "../paths.js";
import type { Access } from "./access.js";

export const MAX_FILE_BYTES = 50 * 1024 * 1024;

/** Where a path really leads. Both the path as written and the target of its links must be allowed. */
export async function admit(access: Access, path: string): Promise<{ real: string; stats: Stats }> {
  const written = resolve(access.folder, path);
  const real = await orNull(realpath(written));
  const stats = real === null ? null : await orNull(stat(real));
  // An absolute path may reach the folder through a link above it, as /tmp does on macOS.
  const isAlias = real !== null && isAbsolute(path) && !isInside(access.folder, written);
  for (const candidate of new Set([isAlias ? real : written, real ?? written])) {
    const reason = await access.objection(candidate, stats?.isDirectory() ?? false);
    if (reason !== null) throw refusal(`${path} is refused: ${reason}.`);
  }
  if (real === null || stats === null)
    throw new ProtocolError("not_found", `There is no ${path} in this folder.`);
  return { real, stats };
}

export async function readAllowedFile(
  access: Access,
  path: string,
): Promise<{ name: string; bytes: Uint8Array }> {
  const { real, stats } = await admit(access, path);
  if (!stats.isFile()) throw refusal(`${path} is refused: it is not a regular file.`);
  if (stats.size > MAX_FILE_BYTES) throw refusal(`${path} is refused: it is larger than 50 MB.`);
  const file = await orNull(open(real, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK));
  if (file === null) throw refusal(`${path} cannot be read.`);
  try {
    const opened = await file.stat();
    if (opened.ino !== stats.ino || opened.dev !== stats.dev)
      throw refusal(`${path} was just replaced. Try again.`);
    return { name: basename(path), bytes: await file.readFile() };
  } finally {
    await file.close();
  }
}
