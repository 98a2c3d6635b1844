import MarkdownIt, { type Token } from "markdown-it";
import {
  bold,
  code,
  concat,
  formatted,
  isBlank,
  italic,
  join,
  link,
  pre,
  quote,
  strike,
  type Formatted,
} from "./formatted.js";

interface Node {
  token: Token;
  children: Node[];
}

/** Past this the parser drops content, so deeper text is shown as it was written. */
const MAX_NESTING = 100;
/** A wider table wraps on a phone and loses its shape, so its rows become lists. */
const MAX_TABLE_WIDTH = 60;
/** Stars that are part of a glob, a comment or a product, as in `src/*.ts` or `2*3*4`. The parser would take them for emphasis. */
const LITERAL_STARS =
  /\*\*\/\*(?!\*)|(?<=\/)\*\*?(?=\/|\.\w)|(?<=\s)\*(?=\/(\s|$))|(?<=\w)\*(?=\w)|(?<=\d)\*\*(?=\d)/y;
const LANGUAGE = /^[\w+#-]{1,32}/;

let parser: InstanceType<typeof MarkdownIt> | undefined;

function createParser(): InstanceType<typeof MarkdownIt> {
  const created = new MarkdownIt({ maxNesting: MAX_NESTING });
  // Addresses are only ever shown or checked by `link`, and a definition that nothing cites must not vanish.
  created.validateLink = () => true;
  created.normalizeLink = (url) => url;
  created.inline.ruler.before("emphasis", "literal_stars", (state, silent) => {
    LITERAL_STARS.lastIndex = state.pos;
    const stars = LITERAL_STARS.exec(state.src)?.[0] ?? "";
    if (!silent) state.pending += stars;
    state.pos += stars.length;
    return stars !== "";
  });
  return created.disable("reference");
}

function toTree(tokens: readonly Token[]): Node[] {
  const stack: Node[][] = [[]];
  for (const token of tokens) {
    if (token.nesting < 0) {
      stack.pop();
      continue;
    }
    const node = { token, children: [] };
    stack.at(-1)?.push(node);
    if (token.nesting > 0) stack.push(node.children);
  }
  return stack[0] ?? [];
}

const inlines = (nodes: readonly Node[]): Formatted => join(nodes.map(inline));

function titled(target: Formatted, token: Token): Formatted {
  const title = token.attrGet("title");
  return title ? concat(target, ` "${title}"`) : target;
}

function inline({ token, children }: Node): Formatted {
  switch (token.type) {
    case "inline":
      return inlines(toTree(token.children ?? []));
    case "softbreak":
    case "hardbreak":
      return formatted("\n");
    case "code_inline":
      return code(token.content);
    case "strong_open": {
      const inner = inlines(children);
      // Far more often `__init__` than bold.
      return token.markup === "__" && /^\w+$/.test(inner.text) ? concat("__", inner, "__") : bold(inner);
    }
    case "em_open":
      return italic(inlines(children));
    case "s_open":
      return strike(inlines(children));
    case "link_open":
      return titled(link(inlines(children), String(token.attrGet("href") ?? "")), token);
    case "image":
      return titled(link(token.content, String(token.attrGet("src") ?? "")), token);
    default:
      return formatted(token.content);
  }
}

function list({ token, children }: Node, depth: number): Formatted {
  const first = Number(token.attrGet("start") ?? 1);
  // Only a list that gives every item the same number means to be counted for it.
  const isCounted = children.every((item) => item.token.info === children[0]?.token.info);
  const items = children.map((item, index) => {
    const opening = item.children[0]?.children[0]?.token.children?.[0];
    const box = opening?.type === "text" ? /^\[([ xX])\] /.exec(opening.content) : null;
    if (opening && box) opening.content = opening.content.slice(box[0].length);
    const number = token.type === "ordered_list_open" && `${isCounted ? first + index : item.token.info}.`;
    const tick = box && (box[1] === " " ? "☐" : "☑");
    const marker = [number, tick].filter(Boolean).join(" ") || (depth % 2 ? "◦" : "•");
    return concat("   ".repeat(depth), `${marker} `, blocks(item.children, depth + 1, "\n"));
  });
  return join(items, "\n");
}

const widthOf = (text: string): number =>
  text
    .replace(/\p{M}/gu, "")
    .replace(/[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hangul}\p{sc=Hira}\p{sc=Kana}]/gu, "..").length;

/** The parser drops the cells that a row has too many of, so such a table is shown as it was written. */
function keepRaggedTables(tokens: readonly Token[], source: string): void {
  const cellsIn = (row: string): number => row.replace(/^[\s>]*\||\|\s*$/g, "").split(/(?<!\\)\|/).length;
  let lines: string[] | undefined;
  for (const token of tokens.filter(({ type }) => type === "table_open")) {
    const rows = (lines ??= source.split(/\r\n?|\n/)).slice(...(token.map ?? [0, 0]));
    if (rows.some((row) => cellsIn(row) > cellsIn(rows[1] ?? ""))) token.content = rows.join("\n");
  }
}

function table({ token, children }: Node): Formatted {
  if (token.content) return pre(token.content);
  const rows = children
    .flatMap((section) => section.children)
    .map((row) => row.children.map((cell) => inlines(cell.children)));
  const [head = [], ...body] = rows;
  const widths = head.map((_, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column]?.text ?? "")), 1),
  );
  const hasLinks = rows.flat().some((cell) => cell.entities.some((entity) => entity.type === "text_link"));
  if (body.length > 0 && (hasLinks || widths.reduce((sum, width) => sum + width + 3, -3) > MAX_TABLE_WIDTH)) {
    const record = (row: Formatted[]): Formatted =>
      join(
        row.map((cell, column) => join([bold(head[column] ?? ""), cell], ": ")),
        "\n",
      );
    return join(body.map(record), "\n\n");
  }
  const line = (row: Formatted[]): string =>
    row
      .map(({ text }, column) => text + " ".repeat((widths[column] ?? 0) - widthOf(text)))
      .join(" │ ")
      .trimEnd();
  return pre(
    [line(head), widths.map((width) => "─".repeat(width)).join("─┼─"), ...body.map(line)].join("\n"),
  );
}

/** Words after the opening marks that are more than a language stand above the code. */
function codeBlock({ content, info }: Token): Formatted {
  const heading = info.trim();
  const language = LANGUAGE.exec(heading)?.[0];
  const shown = pre(content.replace(/\n+$/, ""), language);
  return heading === (language ?? "") ? shown : join([heading, shown], "\n");
}

function block(node: Node, depth: number): Formatted {
  const { token, children } = node;
  switch (token.type) {
    case "heading_open":
      return bold(inlines(children));
    case "fence":
    case "code_block":
      return codeBlock(token);
    case "blockquote_open":
      return quote(blocks(children, depth, "\n\n"));
    case "bullet_list_open":
    case "ordered_list_open":
      return list(node, depth);
    case "table_open":
      return table(node);
    case "hr":
      return formatted("──────────");
    default:
      return inlines(children);
  }
}

function blocks(nodes: readonly Node[], depth: number, separator: string): Formatted {
  return join(
    nodes.map((node) => block(node, depth)),
    separator,
  );
}

export function renderMarkdown(source: string): Formatted {
  parser ??= createParser();
  const tokens = parser.parse(source, {});
  const isTooDeep = (token: Token): boolean =>
    token.level >= MAX_NESTING - 1 || (token.children ?? []).some(isTooDeep);
  if (tokens.some(isTooDeep)) return formatted(source);
  keepRaggedTables(tokens, source);
  const rendered = blocks(toTree(tokens), 0, "\n\n");
  return isBlank(rendered) ? formatted(source) : rendered;
}
