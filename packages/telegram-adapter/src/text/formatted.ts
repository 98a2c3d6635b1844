import type { MessageEntity } from "@grammyjs/types";

/** Text with entities. Nothing is ever parsed by Telegram, so no text needs escaping. */
export interface Formatted {
  text: string;
  entities: MessageEntity[];
}

export type Text = string | Formatted;

type Style = MessageEntity extends infer Each
  ? Each extends unknown
    ? Omit<Each, "offset" | "length">
    : never
  : never;

/** Telegram refuses half a surrogate pair and rewrites some control characters, which would shift entities. */
const clean = (text: string): string =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/[\0-\x08\x0b-\x1f\u2028-\u202e]/g, " ")
    .replace(/[\ud800-\udfff]/gu, "\ufffd");

export function formatted(text: Text): Formatted {
  return typeof text === "string" ? { text: clean(text), entities: [] } : text;
}

/** Leaves out parts that are empty, null or false. */
export function join(parts: readonly (Text | null | undefined | false)[], separator = ""): Formatted {
  const result: Formatted = { text: "", entities: [] };
  for (const part of parts) {
    const { text, entities } = formatted(part || "");
    if (!text) continue;
    if (result.text) result.text += separator;
    for (const entity of entities)
      result.entities.push({ ...entity, offset: entity.offset + result.text.length });
    result.text += text;
  }
  return result;
}

export const concat = (...parts: (Text | null | undefined | false)[]): Formatted => join(parts);
export const lines = (...parts: (Text | null | undefined | false)[]): Formatted => join(parts, "\n");

const isCode = (entity: { type: string }): boolean => entity.type === "code" || entity.type === "pre";
const isQuote = (entity: { type: string }): boolean => entity.type.endsWith("blockquote");

function wrap(content: Text, style: Style, keeps: (inner: MessageEntity) => boolean): Formatted {
  const { text, entities } = formatted(content);
  if (!text) return { text, entities: [] };
  return { text, entities: [{ ...style, offset: 0, length: text.length }, ...entities.filter(keeps)] };
}

/** A style cannot cover code, so it ends before each piece of code and begins again after it. */
function emphasise(content: Text, type: "bold" | "italic" | "strikethrough"): Formatted {
  const { text, entities } = formatted(content);
  const runs: MessageEntity[] = [];
  let offset = 0;
  for (const gap of [...entities.filter(isCode), { offset: text.length, length: 0 }]) {
    if (gap.offset > offset) runs.push({ type, offset, length: gap.offset - offset });
    offset = gap.offset + gap.length;
  }
  const all = [...runs, ...entities.filter((entity) => entity.type !== type)];
  return { text, entities: all.sort((a, b) => a.offset - b.offset || b.length - a.length) };
}

export const bold = (text: Text): Formatted => emphasise(text, "bold");
export const italic = (text: Text): Formatted => emphasise(text, "italic");
export const strike = (text: Text): Formatted => emphasise(text, "strikethrough");
export const code = (text: Text): Formatted => wrap(text, { type: "code" }, () => false);
export const pre = (text: Text, language?: string): Formatted =>
  wrap(text, { type: "pre", ...(language && { language }) }, () => false);

export function quote(text: Text, { expandable = false } = {}): Formatted {
  return wrap(
    text,
    { type: expandable ? "expandable_blockquote" : "blockquote" },
    (inner) => !isQuote(inner),
  );
}

/** An address that Telegram would refuse, such as a file's path or `localhost`, is shown beside the text. */
export function link(label: Text, url: string): Formatted {
  const { text } = formatted(label);
  if (url.length <= 2048 && /^https?:\/\/([\w-]+\.)+[\w-]+(:\d+)?([/?#]\S*)?$/i.test(url)) {
    return wrap(
      text ? label : url,
      { type: "text_link", url },
      (inner) => !isCode(inner) && inner.type !== "text_link",
    );
  }
  if (!text) return formatted(url);
  return !url || url === text || url === `mailto:${text}` ? formatted(label) : concat(label, ` (${url})`);
}

/** Whether Telegram would refuse it as empty. */
export const isBlank = (text: Text): boolean =>
  /^[\s\u200b-\u200f\u2060\u2800\u180e\ufeff]*$/.test(formatted(text).text);
