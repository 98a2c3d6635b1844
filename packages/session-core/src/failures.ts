import { ProtocolError } from "@ccgram/protocol";
import { codeOf, reasonOf } from "./ports/index.js";

/** Anything that is not already a refusal is the backend's or the disk's failure. */
export function asProtocolError(error: unknown): ProtocolError {
  return error instanceof ProtocolError ? error : new ProtocolError("backend_unavailable", reasonOf(error));
}

export function isMissing(error: unknown): boolean {
  const code = codeOf(error);
  return code === "ENOENT" || code === "ENOTDIR";
}
