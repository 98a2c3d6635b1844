import type { MessageEntity } from "@grammyjs/types";
import * as z from "zod";
import { refuse } from "../state/refusal.js";
import type { Service } from "../state/service.js";
import { json } from "./method.js";

const STYLES = ["bold", "italic", "underline", "strikethrough", "spoiler"] as const;
const QUOTES = ["blockquote", "expandable_blockquote"] as const;
const CODE = ["code", "pre"] as const;
const DETECTED = ["mention", "hashtag", "cashtag", "bot_command", "url", "email", "phone_number"] as const;

const span = { offset: z.int().nonnegative(), length: z.int().positive() };
const Entity = z.discriminatedUnion("type", [
  z.strictObject({ ...span, type: z.enum([...STYLES, ...QUOTES, ...DETECTED, "code"]) }),
  z.strictObject({ ...span, type: z.literal("pre"), language: z.string().optional() }),
  z.strictObject({ ...span, type: z.literal("text_link"), url: z.string() }),
  z.strictObject({ ...span, type: z.literal("text_mention"), user: z.looseObject({ id: z.int() }) }),
  z.strictObject({
    ...span,
    type: z.literal("date_time"),
    unix_time: z.int(),
    date_time_format: z
      .string()
      .regex(/^(r|w?[dD]?[tT]?)$/)
      .optional(),
  }),
]);
type Entity = z.infer<typeof Entity>;

export const Entities = json(z.array(z.unknown())).default([]);

const MAX_ENTITIES = 100;
const MAX_ENTITY_BYTES = 9500;
const MAX_RAW_BYTES = 32_768;
const LIMITS = {
  text: { characters: 4096, error: "message is too long" },
  caption: { characters: 1024, error: "message caption is too long" },
};

export const characters = (text: string): number => Array.from(text).length;
const endOf = (entity: Entity): number => entity.offset + entity.length;
const isOneOf = (types: readonly string[], entity: Entity): boolean => types.includes(entity.type);

/** Telegram refuses a host without a dot, such as `localhost` or the `src` of `src/a.ts`. */
export function isValidLink(link: string): boolean {
  if (/^(tg|ton):/i.test(link)) return true;
  const url = URL.parse(/^[a-z][\w+.-]*:\/\//i.test(link) ? link : `http://${link}`);
  return url !== null && /^https?:$/.test(url.protocol) && /[^.]\.[^.]/.test(url.hostname);
}

function checkEntity(text: string, entity: Entity): void {
  const { offset, length } = entity;
  const which = `entity beginning at UTF-16 offset ${offset}`;
  if (endOf(entity) > text.length)
    refuse(`${which} and having length ${length} ends after the end of the text`);
  for (const [verb, at] of [
    ["begins", offset],
    ["ends", endOf(entity)],
  ] as const) {
    if ((text.codePointAt(at - 1) ?? 0) > 0xffff) refuse(`${which} ${verb} in a middle of a UTF-16 symbol`);
  }
  if (entity.type === "text_link" && !isValidLink(entity.url))
    refuse(`entity URL '${entity.url}' is invalid: Wrong HTTP URL`);
}

/** Telegram repairs some of these silently, by dropping formatting. The emulator refuses them all. */
function checkPair(first: Entity, second: Entity): void {
  if (endOf(first) <= second.offset) return;
  const fail = (why: string): never =>
    refuse(`can't parse entities: ${first.type} and ${second.type} at offset ${second.offset} ${why}`);
  if (endOf(second) > endOf(first)) fail("overlap in part");
  if (isOneOf(QUOTES, first) && isOneOf(QUOTES, second)) fail("are nested quotes");
  const hasCode = isOneOf(CODE, first) || isOneOf(CODE, second);
  const coincide = first.length === second.length;
  if (hasCode && !isOneOf(QUOTES, first) && !(coincide && isOneOf(QUOTES, second)))
    fail("cannot be combined");
}

/** Checks a text and its entities, and returns them as Telegram would keep them. */
export function formatted(
  service: Service,
  kind: keyof typeof LIMITS,
  text: string,
  given: unknown[],
): { text: string; entities: MessageEntity[] } {
  if (/\p{Surrogate}/u.test(text)) refuse("strings must be encoded in UTF-8");
  if (kind === "text" && text === "") refuse("message text is empty");
  if (kind === "text" && /^[\s\u200b-\u200f\u2800]*$/.test(text)) refuse("text must be non-empty");
  if (Buffer.byteLength(text) > MAX_RAW_BYTES) refuse("text is too long");

  const parsed = z.array(Entity).safeParse(given);
  if (!parsed.success) refuse(`can't parse MessageEntity: ${z.prettifyError(parsed.error)}`);
  const sorted = parsed.data.toSorted((a, b) => a.offset - b.offset || b.length - a.length);
  for (const [index, entity] of sorted.entries()) {
    checkEntity(text, entity);
    for (const later of sorted.slice(index + 1)) checkPair(entity, later);
  }

  // Blank space goes from both ends, except at the start of an entity.
  const start = Math.min(text.length - text.trimStart().length, sorted[0]?.offset ?? Infinity);
  const kept = text.slice(start).trimEnd();
  if (characters(kept) > LIMITS[kind].characters) refuse(LIMITS[kind].error);
  if (sorted.length > MAX_ENTITIES)
    service.losses.push(`${sorted.length - MAX_ENTITIES} entities past the first ${MAX_ENTITIES}`);
  const entities = sorted
    .slice(0, MAX_ENTITIES)
    .map((entity) => ({
      ...entity,
      offset: entity.offset - start,
      length: Math.min(endOf(entity), start + kept.length) - entity.offset,
    }))
    .filter((entity) => entity.length > 0);
  const bytes = entities.reduce(
    (sum, entity) => sum + 12 + ("url" in entity ? Buffer.byteLength(entity.url) : 0),
    0,
  );
  if (bytes > MAX_ENTITY_BYTES) refuse("ENTITIES_TOO_LONG");
  return { text: kept, entities: entities as MessageEntity[] };
}
