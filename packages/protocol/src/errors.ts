import * as z from "zod";

export const ErrorCode = z.enum([
  "invalid_request",
  "unauthorized",
  "not_found",
  "binding_conflict",
  "request_open",
  "request_closed",
  "session_busy",
  "unsupported_action",
  "rate_limited",
  "backend_unavailable",
]);
export type ErrorCode = z.infer<typeof ErrorCode>;

export const HTTP_STATUS = {
  invalid_request: 400,
  unauthorized: 401,
  not_found: 404,
  binding_conflict: 409,
  request_open: 409,
  request_closed: 409,
  session_busy: 409,
  unsupported_action: 422,
  rate_limited: 429,
  backend_unavailable: 503,
} as const satisfies Record<ErrorCode, number>;

export const ErrorInfo = z.object({
  code: ErrorCode,
  message: z.string(),
  details: z.record(z.string(), z.unknown()),
});
export type ErrorInfo = z.infer<typeof ErrorInfo>;

/** A refusal that the caller can act on. Its message is written for the user. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  toJSON(): ErrorInfo {
    return { code: this.code, message: this.message, details: this.details };
  }
}
