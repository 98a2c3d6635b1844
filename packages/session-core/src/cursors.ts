import type * as z from "zod";

export function encodeCursor(value: object): string {
  return Buffer.from(JSON.stringify(value)).toString("base64url");
}

/** Null for anything that is not such a cursor. */
export function decodeCursor<T>(schema: z.ZodType<T>, cursor: string): T | null {
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, "base64url").toString()));
  } catch {
    return null;
  }
}
