import type { MessageEntity } from "@grammyjs/types";
import { concat, formatted, isBlank, type Formatted, type Text } from "./formatted.js";

export const MAX_TEXT = 4096;
export const MAX_CAPTION = 1024;
/** Telegram silently drops entities past these. */
const MAX_ENTITIES = 100;
const MAX_ENTITY_BYTES = 8000;

const bytesOf = (entity: MessageEntity): number => 16 + ("url" in entity ? Buffer.byteLength(entity.url) : 0);
const endOf = (entity: MessageEntity): number => entity.offset + entity.length;

export function fits({ text, entities }: Formatted): boolean {
  return (
    text.length <= MAX_TEXT &&
    entities.length <= MAX_ENTITIES &&
    entities.reduce((sum, entity) => sum + bytesOf(entity), 0) <= MAX_ENTITY_BYTES
  );
}

function slice({ text, entities }: Formatted, from: number, to: number): Formatted {
  return {
    text: text.slice(from, to),
    entities: entities.flatMap((entity) => {
      const start = Math.max(entity.offset, from);
      const length = Math.min(endOf(entity), to) - start;
      return length > 0 ? [{ ...entity, offset: start - from, length }] : [];
    }),
  };
}

const outsidePair = (text: string, at: number): number =>
  /[\udc00-\udfff]/.test(text[at] ?? "") ? at - 1 : at;

/** At most `maxLength` UTF-16 units, ending in an ellipsis if anything was cut. */
export function clip(content: Text, maxLength: number): Formatted {
  const whole = formatted(content);
  if (whole.text.length <= maxLength) return whole;
  return concat(slice(whole, 0, outsidePair(whole.text, maxLength - 1)), "…");
}

/** For labels and titles: one line of at most `maxLength` units. */
export function oneLine(text: string, maxLength: number): string {
  return clip(
    text
      .slice(0, maxLength * 8)
      .replace(/\s+/g, " ")
      .trim(),
    maxLength,
  ).text;
}

/** Where a part ends and the next begins: at a paragraph, a line or a word in its second half. */
function breakBefore(text: string, from: number, limit: number): [end: number, next: number] {
  if (limit >= text.length) return [text.length, text.length];
  const window = text.slice(from, limit);
  for (const gap of ["\n\n", "\n", " "]) {
    const at = window.lastIndexOf(gap);
    if (at > window.length / 2) return [from + at, from + at + gap.length];
  }
  const at = outsidePair(text, limit);
  return [at, at];
}

/** Messages that Telegram takes whole. Formatting goes on across a cut, and blank parts are left out. */
export function split(content: Text): Formatted[] {
  const { text, entities } = formatted(content);
  const ordered = entities.toSorted((a, b) => a.offset - b.offset);
  const parts: Formatted[] = [];
  let carried: MessageEntity[] = [];
  let next = 0;
  for (let from = 0; from < text.length;) {
    let limit = from + MAX_TEXT;
    const inside = [...carried];
    let bytes = inside.reduce((sum, entity) => sum + bytesOf(entity), 0);
    for (
      let entity = ordered[next];
      entity && entity.offset < limit;
      entity = ordered[next + inside.length - carried.length]
    ) {
      bytes += bytesOf(entity);
      if ((inside.length >= MAX_ENTITIES || bytes > MAX_ENTITY_BYTES) && entity.offset > from)
        limit = entity.offset;
      else inside.push(entity);
    }
    const [end, start] = breakBefore(text, from, limit);
    const part = slice({ text, entities: inside }, from, end);
    if (!isBlank(part)) parts.push(part);
    const begun = inside.filter((entity) => entity.offset < start);
    next += begun.length - carried.length;
    carried = begun.filter((entity) => endOf(entity) > start);
    from = start;
  }
  return parts;
}
