import { createCanvas, loadImage } from "@napi-rs/canvas";
import { afterAll, expect, test } from "vitest";
import { createTerminalRenderer, type TerminalScreen } from "../src/index.js";

const renderer = createTerminalRenderer();
afterAll(() => renderer.close());

async function look(screen: TerminalScreen, fontSize?: number) {
  const image = await loadImage(Buffer.from(await renderer.render(screen, { fontSize })));
  const context = createCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  /** The colour in the middle of a cell, at the default size. */
  const colourAt = (x: number, y: number) =>
    Buffer.from(context.getImageData(18 + x * 12, 23 + y * 23, 1, 1).data.subarray(0, 3)).toString("hex");
  return { size: [image.width, image.height], colourAt };
}

test("colours land in their cells, after wide characters too", async () => {
  const text =
    "\x1b[31m█\x1b[38;5;208m█\x1b[38;2;1;2;3m█\x1b[7m \x1b[0m\n界🙂\x1b[48;5;244m \x1b[0m\x1b[2J\x1b[999999999b\n";
  const { size, colourAt } = await look({ text, cols: 10, rows: 2 });
  expect(size).toEqual([144, 70]);
  expect([0, 1, 2, 3, 4].map((x) => colourAt(x, 0))).toEqual([
    "e5534b",
    "ff8700",
    "010203",
    "010203",
    "16161a",
  ]);
  expect([4, 5].map((x) => colourAt(x, 1))).toEqual(["808080", "16161a"]);
});

test("every script has glyphs of its own, and no empty boxes", async () => {
  const characters = [
    "a",
    "\x1b[1ma",
    "я",
    "界",
    "語",
    "あ",
    "한",
    "🙂",
    "🚀",
    "⏺",
    "⎿",
    "⏵",
    "✻",
    "╭",
    "⠋",
    "⣿",
    "\u{10fffd}",
    " ",
  ];
  const pictures = await Promise.all(characters.map((text) => renderer.render({ text, cols: 3, rows: 1 })));
  expect(new Set(pictures.map((png) => Buffer.from(png).toString("base64"))).size).toBe(characters.length);
});

test("the picture follows the font size and the text, within limits", async () => {
  expect((await look({ text: "a", cols: 100, rows: 30 }, 10)).size).toEqual([612, 342]);
  expect((await look({ text: `${"界".repeat(30)}\nb\n` })).size).toEqual([744, 70]);
  expect((await look({ text: "a", cols: 1000, rows: 10 })).size[0]).toBeLessThanOrEqual(4096);
  await expect(renderer.render({ text: "a", cols: 1001 })).rejects.toThrow("at most 1000 columns");
  await expect(renderer.render({ text: "a" }, { fontSize: NaN })).rejects.toThrow("font size");
});

test("the painter leaves when idle, and comes back for the next picture", async () => {
  await renderer.close();
  const painters = () => process.getActiveResourcesInfo().filter((name) => name === "ProcessWrap").length;
  const brief = createTerminalRenderer({ idleMs: 1 });
  const first = await brief.render({ text: "a" });
  expect(painters()).toBeGreaterThan(0);
  await expect.poll(painters).toBe(0);
  expect(await brief.render({ text: "a" })).toEqual(first);
  await brief.close();
});
