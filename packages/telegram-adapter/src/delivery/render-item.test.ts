import { expect, test } from "vitest";
import { MAX_TEXT } from "../text/index.js";
import { renderItem } from "./render-item.js";

async function shown(text: string): Promise<string> {
  const item = await renderItem({ type: "notice", level: "error", text, time: null });
  return item!.text.replace("❌ ", "");
}

test("a notice that fits is shown whole", async () => {
  const text = "x".repeat(3500);
  expect(await shown(text)).toBe(text);
});

test.each([
  ["many lines", `$ make\n${"compiling\n".repeat(5000)}(exit 2)`],
  ["one line", `API Error: ${"<html>".repeat(5000)} try later`],
  ["a long first line", `$ echo ${"x".repeat(9000)}\ndone`],
  ["pairs at both cuts", `a${"😀".repeat(5000)}z`],
])("a long notice of %s keeps both ends, and says how much lies between", async (_, text) => {
  const message = await shown(text);
  const [head = "", count, end = ""] = message.split(/\n\[… (\d+) characters left out …\]\n/);
  expect(message.length).toBeLessThan(MAX_TEXT);
  expect(message).not.toMatch(/\p{Surrogate}/u);
  expect(Math.min(head.length, end.length)).toBeGreaterThan(900);
  expect([head, end]).toEqual([text.slice(0, head.length), text.slice(head.length + Number(count))]);
});
