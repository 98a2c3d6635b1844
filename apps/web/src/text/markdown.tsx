import { decodeHTMLStrict } from "entities/decode";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { createElement, type ComponentChildren, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { CodeBlock } from "./code.js";

/** A longer text is shown as it was written. */
const MAX_PARSED = 100_000;
/** Deeper quotes and lists would leave no room for their text on a phone. */
const MAX_DEPTH = 18;

function link(href: string, label: ComponentChildren): ComponentChildren {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return label;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  );
}

/** Only these elements are ever made. HTML stays text, and an image becomes a link, so nothing is fetched. */
function draw(token: MarkedToken, depth: number): ComponentChildren {
  if (depth > MAX_DEPTH) return token.raw;
  const inner = (tokens: Token[]): ComponentChildren =>
    tokens.map((child) => draw(child as MarkedToken, depth + 1));
  const row = (tag: "th" | "td", cells: Tokens.TableCell[]): JSX.Element => (
    <tr>
      {cells.map(({ align, tokens }) => createElement(tag, { style: { textAlign: align } }, inner(tokens)))}
    </tr>
  );
  switch (token.type) {
    case "space":
    case "def":
      return null;
    case "paragraph":
      return <p>{inner(token.tokens)}</p>;
    case "heading":
      return createElement(`h${Math.min(token.depth + 1, 6)}`, null, inner(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return createElement(token.type, null, inner(token.tokens));
    case "br":
    case "hr":
      return createElement(token.type, null);
    case "list":
      return token.ordered ? (
        <ol start={Number(token.start)}>{inner(token.items)}</ol>
      ) : (
        <ul>{inner(token.items)}</ul>
      );
    case "list_item":
      return <li>{inner(token.tokens)}</li>;
    case "checkbox":
      return <input type="checkbox" checked={token.checked} disabled />;
    case "code":
      return <CodeBlock text={token.text} language={token.lang?.split(/\s/)[0]} />;
    case "codespan":
      return <code>{token.text}</code>;
    case "table":
      return (
        <div class="table">
          <table>
            <thead>{row("th", token.header)}</thead>
            <tbody>{token.rows.map((cells) => row("td", cells))}</tbody>
          </table>
        </div>
      );
    case "link":
      return link(decodeHTMLStrict(token.href), inner(token.tokens));
    case "image":
      return link(token.href, `Image: ${token.text || token.href}`);
    case "escape":
      return token.text;
    case "text":
      return token.tokens ? inner(token.tokens) : decodeHTMLStrict(token.raw);
    case "html":
      return token.block ? <p class="verbatim">{token.raw.trimEnd()}</p> : token.raw;
  }
}

function parse(text: string): Token[] | null {
  try {
    return text.length > MAX_PARSED ? null : new Lexer({ gfm: true, breaks: true }).lex(text);
  } catch {
    // Nested deeply enough to overflow the stack.
    return null;
  }
}

export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(
    () => (
      <div class="markdown">
        {parse(text)?.map((token) => draw(token as MarkedToken, 0)) ?? <p class="verbatim">{text}</p>}
      </div>
    ),
    [text],
  );
}
