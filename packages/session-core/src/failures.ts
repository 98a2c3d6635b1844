import { ProtocolError } from "@ccgram/protocol";

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Anything that is not already a refusal is the backend's or the disk's failure. */
export function asProtocolError(error: unknown): ProtocolError {
  return error instanceof ProtocolError ? error : new ProtocolError("backend_unavailable", reasonOf(error));
}

export function isMissing(error: unknown): boolean {
  const code = (error as NodeJS.ErrnoException | null)?.code;
  return code === "ENOENT" || code === "ENOTDIR";
}
