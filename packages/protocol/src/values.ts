import * as z from "zod";

export const PROTOCOL = "ccgram/1";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export const SessionId = z.string().regex(/^s_[0-9A-HJKMNP-TV-Z]{26}$/);

/** RFC 3339, UTC, ending in `Z`. */
export const Time = z.iso.datetime();

// With the `u` flag a surrogate range matches only halves that have no partner.
const NUL_OR_LONE_SURROGATE = /[\0\ud800-\udfff]/u;

/** Text that a client supplies: not empty, valid Unicode, free of NUL and at most `maxBytes` of UTF-8. */
export function clientText(maxBytes: number): z.ZodString {
  return z
    .string()
    .min(1)
    .refine((text) => !NUL_OR_LONE_SURROGATE.test(text), "must be valid Unicode without NUL")
    .refine(
      (text) => text.length * 3 <= maxBytes || new TextEncoder().encode(text).length <= maxBytes,
      `must be at most ${maxBytes} bytes`,
    );
}
