import { createScanner, findNodeAtLocation, parse, parseTree, printParseErrorCode } from "jsonc-parser";
import type { JSONPath, Node, ParseError } from "jsonc-parser";

/**
 * JSON with comments, edited as text. The parser's own `modify` reformats neighbouring lines and drops
 * comments, whereas here removing what was appended gives the same bytes back.
 */
export class JsonDocument {
  #text: string;
  readonly #bom: string;
  readonly #eol: string;
  readonly #indent: string;

  constructor(source: string) {
    this.#bom = source.startsWith("\ufeff") ? "\ufeff" : "";
    this.#text = source.trim() === "" ? "{}\n" : source.slice(this.#bom.length);
    this.#eol = this.#text.includes("\r\n") ? "\r\n" : "\n";
    this.#indent = /^([ \t]+)"/m.exec(this.#text)?.[1] ?? "  ";
  }

  get text(): string {
    return this.#bom + this.#text;
  }

  /** Throws a SyntaxError that names the line. */
  value(): unknown {
    const errors: ParseError[] = [];
    const value: unknown = parse(this.#text, errors, { allowTrailingComma: true });
    const [error] = errors;
    if (!error) return value;
    const line = this.#text.slice(0, error.offset).split("\n").length;
    throw new SyntaxError(`${printParseErrorCode(error.error)} on line ${line}`);
  }

  replace(path: JSONPath, value: unknown): void {
    const node = this.#node(path);
    this.#splice(node.offset, endOf(node), this.#print(value, path.length));
  }

  /** Adds an item to the array at `path`, or with a key a property to the object there. */
  append(path: JSONPath, value: unknown, key?: string): void {
    const container = this.#node(path);
    const last = container.children?.at(-1);
    const close = endOf(container) - 1;
    const at = this.#text.slice(0, close).trimEnd().length;
    const name = key === undefined ? "" : `${JSON.stringify(key)}: `;
    const member = this.#newline(path.length + 1) + name + this.#print(value, path.length + 1);
    if (!last) {
      this.#splice(at, close, member + this.#newline(path.length));
    } else if (this.#commaAfter(last) === null) {
      this.#splice(at, at, member);
      this.#splice(endOf(last), endOf(last), ",");
    } else {
      this.#splice(at, at, `${member},`);
    }
  }

  remove(path: JSONPath): void {
    const value = this.#node(path);
    const member = value.parent?.type === "property" ? value.parent : value;
    const siblings = member.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(member) - 1];
    const following = this.#commaAfter(member);
    const preceding = following === null && previous ? this.#commaAfter(previous) : null;
    if (following !== null) this.#splice(following, following + 1, "");

    const before = this.#text.slice(0, member.offset).trimEnd();
    const after = this.#text.slice(endOf(member));
    // A line comment would swallow whatever is pulled up behind it.
    const staysApart =
      /\/\/.*$/.test(before.slice(before.lastIndexOf("\n") + 1)) && !/^[ \t]*\r?\n/.test(after);
    const closesUp = siblings.length === 1 && /[[{]$/.test(before);
    this.#text = before + (staysApart ? this.#eol + after : closesUp ? after.trimStart() : after);
    if (preceding !== null) this.#splice(preceding, preceding + 1, "");
  }

  #node(path: JSONPath): Node {
    const root = parseTree(this.#text, [], { allowTrailingComma: true });
    const node = root && findNodeAtLocation(root, path);
    if (!node) throw new RangeError(`The document has no ${path.join(".")}`);
    return node;
  }

  #commaAfter(node: Node): number | null {
    const scanner = createScanner(this.#text, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.#text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : null;
  }

  #newline(depth: number): string {
    return this.#eol + this.#indent.repeat(depth);
  }

  #print(value: unknown, depth: number): string {
    return JSON.stringify(value, null, this.#indent).replaceAll("\n", this.#newline(depth));
  }

  #splice(from: number, to: number, inserted: string): void {
    this.#text = this.#text.slice(0, from) + inserted + this.#text.slice(to);
  }
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
