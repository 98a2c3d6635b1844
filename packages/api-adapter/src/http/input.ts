import { buffer } from "node:stream/consumers";
import { MAX_JSON_BYTES, ProtocolError, type ErrorCode } from "@ccgram/protocol";
import type * as z from "zod";

/** A refusal whose status is not the usual one for its code. */
export class StatusError extends ProtocolError {
  constructor(
    readonly status: 405 | 413,
    code: ErrorCode,
    message: string,
  ) {
    super(code, message);
  }
}

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new ProtocolError("invalid_request", `Invalid ${path.join(".") || what}: ${message}`);
}

/** The `Content-Type` without its parameters. */
export function mediaTypeOf(request: Request): string {
  return (request.headers.get("content-type") ?? "").split(";")[0]!.trim().toLowerCase();
}

/** The body as it arrives. Throws `tooLarge()` as soon as it is known to pass `maxBytes`. */
export async function* boundedBody(
  request: Request,
  maxBytes: number,
  tooLarge: () => Error,
): AsyncIterable<Uint8Array> {
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge();
  let size = 0;
  try {
    // Cancelling would drop the connection before the refusal is sent.
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      size += (chunk as Uint8Array).length;
      if (size > maxBytes) break;
      yield chunk;
    }
  } catch {
    throw new ProtocolError("invalid_request", "The body was cut short.");
  }
  if (size > maxBytes) throw tooLarge();
}

/** The protocol writes an empty field as null, so a client may do the same for an optional one. */
export function parseJson(text: string): unknown {
  return JSON.parse(text, (_key, value: unknown) => value ?? undefined);
}

export async function readJson(request: Request): Promise<unknown> {
  const invalid = (message: string): Error => new ProtocolError("invalid_request", message);
  if (mediaTypeOf(request) !== "application/json") throw invalid("Content-Type must be application/json.");
  const bytes = await buffer(
    boundedBody(request, MAX_JSON_BYTES, () =>
      invalid(`A JSON body may be at most ${MAX_JSON_BYTES} bytes.`),
    ),
  );
  try {
    return parseJson(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw invalid("The body is not valid UTF-8 JSON.");
  }
}
