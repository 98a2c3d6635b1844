import { stripVTControlCharacters } from "node:util";
import type { NoticeLevel } from "@ccgram/protocol";
import type { Entry, EntryPart } from "@ccgram/session-core/ports";
import * as z from "zod";

/** A field that may be missing or of a shape that a later version changed. */
export function lenient<T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> {
  return schema.optional().catch(undefined);
}

/** The same, with a value in its place. Catching is slow, so a missing field is given it beforehand. */
export function orElse<T extends z.ZodType>(
  schema: T,
  fallback: z.core.util.NoUndefined<z.output<T>>,
): z.ZodCatch<z.ZodDefault<T>> {
  return schema.default(fallback).catch(fallback);
}

/** A list without the items that do not fit. */
export function listOf<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return z
    .array(item.nullable().catch(null))
    .transform((items) => items.filter((entry): entry is z.output<T> => entry !== null));
}

/** A string, or a list of blocks whose texts are joined and whose images are named. */
export const ContentText = orElse(
  z.union([
    z.string(),
    listOf(
      z.union([
        z.object({ text: z.string() }).transform((block) => block.text),
        z.object({ type: z.literal("image") }).transform(() => "[image]"),
      ]),
    ).transform((texts) => texts.join("\n")),
  ]),
  "",
);

/** Where a record stands: its native id, if it has one, and its time. */
export interface Stamp {
  key: string | null;
  time: string | null;
}

/** One message, or nothing if all of its parts are blank. */
export function message(stamp: Stamp, role: "user" | "agent", parts: EntryPart[], phase?: string): Entry[] {
  const shown = parts.filter((part) => part.type === "tool" || part.text.trim() !== "");
  return shown.length === 0
    ? []
    : [{ type: "message", ...stamp, role, parts: shown, ...(phase && { phase }) }];
}

export function notice(stamp: Stamp, level: NoticeLevel, text: string): Entry[] {
  return message(stamp, "agent", [{ type: "notice", level, text }]);
}

/**
 * A `!command` of the user's. As a tool call its output, which is all that it was run for, would be folded away.
 * `failure` is its exit code, or words for another bad end.
 */
export function shellRun(stamp: Stamp, command: string, output: string, failure: number | string): Entry[] {
  const run = `$ ${command.trim()}\n${stripVTControlCharacters(output)}`.trimEnd();
  if (!failure) return notice(stamp, "info", run);
  return notice(stamp, "warning", `${run}\n(${typeof failure === "number" ? `exit ${failure}` : failure})`);
}

export const compacted = (stamp: Stamp): Entry[] => notice(stamp, "info", "Conversation compacted.");

/** Invisible. Typed before words that an agent would take as a command even after a space. */
export const PLAIN_TEXT_MARK = "\u2060";

export function withoutMark(prompt: string): string {
  return prompt.startsWith(PLAIN_TEXT_MARK) ? prompt.slice(1) : prompt;
}

const Asking = z.object({
  questions: listOf(z.object({ question: lenient(z.string()), title: lenient(z.string()) })),
});

/** The title of a call that asks the user something. */
export function firstQuestion(input: unknown): string | undefined {
  const [first] = Asking.safeParse(input).data?.questions ?? [];
  return first?.question ?? first?.title;
}
