import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readToolbarFile } from "./toolbar-file.js";

const folder = mkdtempSync(join(tmpdir(), "toolbar-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(content: string | Buffer) {
  writeFileSync(join(folder, "toolbar.toml"), content);
  return readToolbarFile(join(folder, "toolbar.toml"));
}

const CLEAN = `[actions.tests]
emoji = "🧪"
text = "Prüfen"
type = "text"
payload = "run the tests"

[providers.claude]
style = "text"
buttons = [["tests", "esc"]]
`;

test.each([
  ["clean", CLEAN],
  ["CRLF and a BOM", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  [
    "capitals and spaces",
    CLEAN.replace("providers.claude", "Providers.Claude")
      .replace('type = "text"', "Type='Text '")
      .replace('"esc"', '" ESC"'),
  ],
])("a file reads the same: %s", async (_, content) => {
  const { actions, layouts, problems } = await read(content);
  expect(problems).toEqual([]);
  expect(actions.get("tests")).toMatchObject({
    emoji: "🧪",
    text: "Prüfen",
    effect: { type: "text", text: "run the tests" },
  });
  expect([...layouts]).toEqual([["claude", { style: "text", rows: [["tests", "esc"]] }]]);
});

test.each([
  ["BTab", { keys: ["S-Tab"] }],
  ["^c", { keys: ["C-c"] }],
  ["m-t", { keys: ["M-t"] }],
  ["esc ESC pgup f5", { keys: ["Escape", "Escape", "PPage", "F5"] }],
  ["?", { bytes: "?" }],
])("the key %s is understood as tmux would", async (payload, effect) => {
  const { actions } = await read(`[actions.esc]\ntext = "K"\ntype = "key"\npayload = "${payload}"`);
  expect(actions.get("esc")?.effect).toMatchObject(effect);
});

test("a bad entry is named and skipped, and the rest is kept", async () => {
  const action = (name: string, body: string) => `[actions.${name}]\n${body.replaceAll("; ", "\n")}\n`;
  const { actions, layouts, problems } = await read(
    CLEAN +
      action("word", 'text = "W"; type = "key"; payload = "hello"') +
      action("blank", 'type = "key"; payload = "Up"') +
      action("x".repeat(25), 'text = "X"; type = "key"; payload = "Up"') +
      `[providers.pi]\nbuttons = [${JSON.stringify(Array(9).fill("up"))}]\n[providers.codex]\nbuttons = ["up"]`,
  );
  expect(problems).toEqual([
    '[actions.word]: "hello" is not a key. To type it, add literal = true',
    "[actions.blank]: it needs an emoji or a text",
    expect.stringContaining("at most 24 characters"),
    "[providers.pi]: a row holds at most 8 buttons",
    "[providers.codex]: buttons.0 must be a row of action names",
  ]);
  expect([actions.has("tests"), actions.has("word"), [...layouts.keys()]]).toEqual([
    true,
    false,
    ["claude", "pi"],
  ]);
});

test("a broken file names its line, a missing one is no problem, and both leave the built-in actions", async () => {
  const broken = await read('[actions.a]\ntext = "unclosed\n');
  expect(broken.problems).toEqual([expect.stringContaining("line 2")]);
  const missing = await readToolbarFile(join(folder, "none.toml"));
  expect(missing.problems).toEqual([]);
  expect([broken.actions.has("esc"), missing.actions.has("esc")]).toEqual([true, true]);
});
