import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startTelegram } from "@ccgram/telegram-emulator";
import { createBotApi } from "../bot-api/api.js";
import { bold, clip, fits, join, markdown, split, type Formatted } from "./index.js";

const styled = ({ text, entities }: Formatted) =>
  entities.map(({ type, offset, length }) => `${type}:${text.slice(offset, offset + length)}`);
const letters = (text: string) => text.replace(/\s/g, "");

describe("Markdown", () => {
  test.each([
    ["costs $5 and $x$, a < b && Array<string>", "costs $5 and $x$, a < b && Array<string>", []],
    ["😀 **bold** _it_ ~~old~~", "😀 bold it old", ["bold:bold", "italic:it", "strikethrough:old"]],
    ["**run `npm test` now**", "run npm test now", ["bold:run ", "code:npm test", "bold: now"]],
    ["edit __init__.py", "edit __init__.py", []],
    ["[docs](https://example.com/a)", "docs", ["text_link:docs"]],
    ["[a.ts](src/a.ts) [dev](http://localhost:3000)", "a.ts (src/a.ts) dev (http://localhost:3000)", []],
    ["[x](javascript:alert(1))", "x (javascript:alert(1))", []],
    ["[1]: https://example.com/source", "[1]: https://example.com/source", []],
    ["> a\n>> b", "a\n\nb", ["blockquote:a\n\nb"]],
    ["```ts\nlet a = `**`;", "let a = `**`;", ["pre:let a = `**`;"]],
    ["3. a\n   - [x] b\n   - c\n4. d", "3. a\n   ☑ b\n   ◦ c\n4. d", []],
    ["3. parse\n7. render\n12. save", "3. parse\n7. render\n12. save", []],
    ["1. a\n1. b", "1. a\n2. b", []],
    ["```Error: no module\n  at x\n```", "Error: no module\n  at x", ["pre:  at x"]],
    ['[doc](https://example.com "read first")', 'doc "read first"', ["text_link:doc"]],
    [
      "src/**/*.ts, **/*.js, a/*/b/*/c, 2*3*4, 2**3**4",
      "src/**/*.ts, **/*.js, a/*/b/*/c, 2*3*4, 2**3**4",
      [],
    ],
    ["**src/** and **a**/**b**, *it*", "src/ and a/b, it", ["bold:src/", "bold:a", "bold:b", "italic:it"]],
    ["/* c */ and /** doc */", "/* c */ and /** doc */", []],
    ["# Title\ntext", "Title\n\ntext", ["bold:Title"]],
    ["<b>tag</b>\r\nnext", "<b>tag</b>\nnext", []],
  ])("%j", async (source, text, entities) => {
    const rendered = await markdown(source);
    expect(rendered.text).toBe(text);
    expect(styled(rendered)).toEqual(entities);
  });

  test("a narrow table is aligned, and a wide one becomes a list", async () => {
    const narrow = await markdown("| a | 名前 |\n|-|-|\n| long | x |");
    expect(styled(narrow)).toEqual(["pre:a    │ 名前\n─────┼─────\nlong │ x"]);
    const wide = await markdown(`| Name | Why |\n|-|-|\n| a | ${"word ".repeat(20)}end |`);
    expect(wide.text).toBe(`Name: a\nWhy: ${"word ".repeat(20)}end`);
  });

  test("a row with more cells than its table has columns loses none", async () => {
    expect((await markdown("| a | b |\n|-|-|\n| `x | y` | last |")).text).toContain("last");
  });

  test("text nested too deeply for the parser is kept", async () => {
    expect((await markdown(`${"> ".repeat(5000)}bottom`)).text).toContain("bottom");
  });

  test("no word is lost or repeated, whatever marks stand around it", async () => {
    // prettier-ignore
    const mark = fc.constantFrom(
      "**", "*", "_", "~~", "`", "\n```\n", "\n", "\n\n", "\n> ", "\n- ", "\n1. ", "\n# ", "\n    ", "[", "![", "]",
      "](https://example.com)", "](", ")", '"', "\n| a | b |\n|-|-|\n", "|", "<", ">", "\\", "\n---\n", "]: ",
      "\n```ts", "\n~~~ x", '](https://example.com "', '")',
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.array(mark, { maxLength: 2 }), { maxLength: 12 }), async (gaps) => {
        const words = gaps.map((_, index) => `w${index}w`);
        const { text, entities } = await markdown(
          gaps.map((gap, index) => `${gap.join("")} ${words[index]} `).join(""),
        );
        expect(`${text} ${JSON.stringify(entities)}`.match(/w\d+w/g)?.toSorted() ?? []).toEqual(
          words.toSorted(),
        );
      }),
      { seed: 7, numRuns: 2000 },
    );
  });

  test("Telegram takes any rendering, in whole and with every entity", async () => {
    await using telegram = await startTelegram({ flood: false });
    const api = createBotApi({ token: telegram.token, apiRoot: telegram.url });
    const piece = fc.constantFrom(
      "**",
      "*",
      "_",
      "~~",
      "`",
      "```\n",
      "\n",
      "\n\n",
      "> ",
      "- ",
      "1. ",
      "# ",
      " ",
      "word",
      "😀",
      "\ud83d",
      "\x1b",
      "\u200b",
      "[",
      "](https://example.com)",
      "](a/b.ts)",
      "| a | b |\n|-|-|\n",
      "|",
      "&#0;",
      "**b** `c` ".repeat(70),
      "long ".repeat(700),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 30, size: "max" }), async (pieces) => {
        for (const part of split(await markdown(pieces.join("")))) {
          await api.call("sendMessage", { chat_id: telegram.group.id, ...part });
        }
      }),
      { seed: 7, numRuns: 200 },
    );
    expect(telegram.losses).toEqual([]);
  });
});

describe("splitting", () => {
  test("keeps every character and its style, within Telegram's limits", () => {
    const run = fc.tuple(
      fc.constantFrom("a", "😀", "a b", "a\n", "ab\n\n"),
      fc.constantFrom(1, 3, 700, 3000),
      fc.boolean(),
      fc.constantFrom(1, 1, 60),
    );
    const inBold = ({ text, entities }: Formatted) =>
      entities.map(({ offset, length }) => text.slice(offset, offset + length)).join("");
    fc.assert(
      fc.property(fc.array(run, { maxLength: 6 }), (runs) => {
        const whole = join(
          runs.flatMap(([unit, size, isBold, times]) =>
            Array(size > 3 ? 1 : times).fill(isBold ? bold(unit.repeat(size)) : unit.repeat(size)),
          ),
        );
        const parts = split(whole);
        expect(parts.every((part) => fits(part) && !/[\ud800-\udfff]/u.test(part.text))).toBe(true);
        expect(letters(parts.map(({ text }) => text).join(""))).toBe(letters(whole.text));
        expect(letters(parts.map(inBold).join(""))).toBe(letters(inBold(whole)));
      }),
      { seed: 7, numRuns: 200 },
    );
  });

  test("gives nothing for text that Telegram would call empty", () => {
    expect(split("\u200b \n")).toEqual([]);
  });

  test("clipping never cuts an emoji in half", () => {
    expect(clip("a😀😀", 3).text).toBe("a…");
  });
});
