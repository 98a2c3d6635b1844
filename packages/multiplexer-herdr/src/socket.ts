import { execFile } from "node:child_process";
import { createConnection, type Socket } from "node:net";
import { promisify } from "node:util";
import type { Environment } from "@ccgram/session-core/ports";
import * as z from "zod";

export const DEADLINE_MS = 8000;
/** Above this Herdr drops the connection without a word. */
const MAX_REQUEST_BYTES = 1024 * 1024;
const MAX_LINE_CHARACTERS = 16 * 1024 * 1024;

/** The call had no effect for certain. `code` is Herdr's, or `not_sent`. */
export class RefusedError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const Line = z.object({
  error: z.object({ code: z.string(), message: z.string() }).nullish(),
  result: z.unknown().optional(),
  event: z.string().optional(),
  data: z.object({ pane_id: z.string().nullish() }).optional(),
});
export type Line = z.infer<typeof Line>;

export type Call = <T>(
  method: string,
  params: object,
  result: z.ZodType<T>,
  deadlineMs?: number,
) => Promise<T>;

export async function findSocket(env: Environment): Promise<string> {
  if (env["HERDR_SOCKET_PATH"]) return env["HERDR_SOCKET_PATH"];
  try {
    const { stdout } = await promisify(execFile)("herdr", ["status", "--json"], {
      env,
      timeout: DEADLINE_MS,
    });
    return z.object({ server: z.object({ socket: z.string().min(1) }) }).parse(JSON.parse(stdout)).server
      .socket;
  } catch (cause) {
    throw new Error(`"herdr status --json" named no socket. Install Herdr, or set HERDR_SOCKET_PATH.`, {
      cause,
    });
  }
}

/**
 * Sends one request on a connection of its own. The first line must come within the deadline. `onEnd` is
 * called once, unless the caller destroys the socket first.
 */
export function openRequest(
  path: string,
  request: { method: string; params: object; deadlineMs: number },
  onLine: (line: Line) => void,
  onEnd: (error: Error) => void,
): Socket {
  const text = `${JSON.stringify({ id: "ccgram", method: request.method, params: request.params })}\n`;
  if (Buffer.byteLength(text) > MAX_REQUEST_BYTES) {
    throw new RefusedError("not_sent", "Herdr takes at most 1 MiB at a time.");
  }
  const socket = createConnection(path).setEncoding("utf8");
  const timer = setTimeout(() => socket.destroy(new Error("Herdr does not answer.")), request.deadlineMs);
  let connected = false;
  let partial = "";

  // In one piece and at once, or Herdr sleeps 100 ms. No half-close either: it would end a subscription.
  socket.write(text);
  socket.on("connect", () => (connected = true));
  socket.on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    if (partial.length > MAX_LINE_CHARACTERS) socket.destroy(new Error("Herdr's answer is too large."));
    for (const raw of lines) {
      if (socket.destroyed) return;
      clearTimeout(timer);
      const line = readLine(raw);
      // Errors of parsing and of subscriptions carry another id than ours, so ids are not compared.
      if (!line) socket.destroy(new Error("Herdr's answer could not be read."));
      else if (line.error) socket.destroy(new RefusedError(line.error.code, `Herdr: ${line.error.message}`));
      else onLine(line);
    }
  });
  socket.on("end", () => socket.destroy(new Error("Herdr closed the connection.")));
  socket.on("close", () => clearTimeout(timer));
  socket.on("error", (error) =>
    onEnd(connected ? error : new RefusedError("not_sent", `Herdr is not running at ${path}.`)),
  );
  return socket;
}

function readLine(raw: string): Line | null {
  try {
    return Line.parse(JSON.parse(raw));
  } catch {
    return null;
  }
}

export function createCall(socketPath: () => Promise<string>): Call {
  return async (method, params, result, deadlineMs = DEADLINE_MS) => {
    const path = await socketPath();
    const line = await new Promise<Line>((resolve, reject) => {
      const answered = (first: Line): void => {
        socket.destroy();
        resolve(first);
      };
      const socket = openRequest(path, { method, params, deadlineMs }, answered, reject);
    });
    const parsed = result.safeParse(line.result);
    if (!parsed.success)
      throw new Error(`Herdr's answer to ${method} could not be read.`, { cause: parsed.error });
    return parsed.data;
  };
}
