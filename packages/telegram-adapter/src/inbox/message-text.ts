import type { Message, RichBlock, RichText } from "@grammyjs/types";

function plain(text: RichText | undefined): string {
  if (text === undefined || typeof text === "string") return text ?? "";
  if (Array.isArray(text)) return text.map(plain).join("");
  if (text.type === "code") return `\`${plain(text.text)}\``;
  if (text.type === "url")
    return plain(text.text) === text.url ? text.url : `[${plain(text.text)}](${text.url})`;
  if ("expression" in text) return text.expression;
  if ("alternative_text" in text) return text.alternative_text;
  return "text" in text ? plain(text.text) : "";
}

const flatten = (blocks: readonly RichBlock[], separator = "\n\n"): string =>
  blocks.map(block).filter(Boolean).join(separator);

function block(each: RichBlock): string {
  switch (each.type) {
    case "heading":
      return `${"#".repeat(each.size)} ${plain(each.text)}`;
    case "pre":
      return `\`\`\`${each.language ?? ""}\n${plain(each.text)}\n\`\`\``;
    case "divider":
      return "---";
    case "mathematical_expression":
      return each.expression;
    case "list":
      return each.items
        .map((item) => {
          const box = item.has_checkbox ? `[${item.is_checked ? "x" : " "}] ` : "";
          const marker = item.value === undefined ? "-" : `${item.value}.`;
          return `${marker} ${box}${flatten(item.blocks, "\n").replaceAll("\n", "\n  ")}`;
        })
        .join("\n");
    case "table":
      return each.cells.map((row) => `| ${row.map((cell) => plain(cell.text)).join(" | ")} |`).join("\n");
    case "blockquote":
      return flatten(each.blocks).replace(/^/gm, "> ");
    case "details":
      return `${plain(each.summary)}\n${flatten(each.blocks)}`;
    default:
      return "text" in each ? plain(each.text) : "caption" in each ? plain(each.caption?.text) : "";
  }
}

/** A client turns typed backticks and links into entities. The agent should get them back. */
function withMarkup(text: string, entities: Message["entities"] = []): string {
  let result = "";
  let offset = 0;
  // A sentence that opens with a command in backticks speaks of it, and must not run it.
  const opensWithCode = entities.some((each) => each.offset === 0 && ["code", "pre"].includes(each.type));
  const isCommand = /^[!/]/.test(text) && !opensWithCode;
  for (const entity of entities) {
    if (entity.offset < offset) continue;
    const inner = text.slice(entity.offset, entity.offset + entity.length);
    let marked: string;
    // Code that is the whole message was only kept from the client's formatting, as a shell command is.
    if (entity.type === "text_link") marked = `[${inner}](${entity.url})`;
    else if (inner.length === text.length || isCommand) continue;
    else if (entity.type === "code") marked = `\`${inner}\``;
    else if (entity.type === "pre") marked = `\`\`\`${entity.language ?? ""}\n${inner}\n\`\`\``;
    else continue;
    result += text.slice(offset, entity.offset) + marked;
    offset = entity.offset + entity.length;
  }
  return result + text.slice(offset);
}

/** What a message says. `verbatim` adds no backticks, which a shell would run. */
export function textOf(message: Message, { verbatim = false } = {}): string {
  if (message.rich_message) return flatten(message.rich_message.blocks);
  const text = message.text ?? message.caption ?? "";
  return verbatim ? text : withMarkup(text, message.entities ?? message.caption_entities);
}

/** A client drops the line break at which it cuts a paste. A piece of full length was cut in mid-line. */
export function joinedText(messages: readonly Message[], options?: { verbatim?: boolean }): string {
  return messages
    .filter((message) => textOf(message) !== "")
    .map(
      (message, index, all) =>
        textOf(message, options) +
        (index === all.length - 1 || (message.text?.length ?? 0) >= 4096 ? "" : "\n"),
    )
    .join("");
}
