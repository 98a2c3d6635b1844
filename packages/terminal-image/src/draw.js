import { createRequire } from "node:module";
import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import { BACKGROUND, FOREGROUND } from "./colours.js";
import { encodePng } from "./png.js";
import { shapesOf } from "./shapes.js";

const MAX_SIDE_PX = 4096;
/** DejaVu Sans Mono's cell and baseline, in font sizes. Box lines meet at these. */
const CELL = { width: 0.6, height: 1.15, baseline: 0.92 };
const FONTS = /** @type {const} */ ([
  ["Mono", "dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf"],
  ["MonoBold", "dejavu-fonts-ttf/ttf/DejaVuSansMono-Bold.ttf"],
  ["Sans", "dejavu-fonts-ttf/ttf/DejaVuSans.ttf"],
  ["Emoji", "twemoji-colr-font/twemoji.woff2"],
  // Its WOFF2 file takes three times as long to unpack.
  ["Uni", "@fontsource/unifontex/files/unifontex-latin-400-normal.woff"],
]);

export function registerFonts() {
  const { resolve } = createRequire(import.meta.url);
  for (const [family, file] of FONTS) {
    if (!GlobalFonts.registerFromPath(resolve(file), family)) throw new Error(`The font ${file} is damaged.`);
  }
}

/** @param {import("./cells.js").Cell} cell */
function familiesOf({ text, width, bold }) {
  if (width > 1 || text.includes("\ufe0f")) return "Emoji, Uni";
  return `${bold ? "MonoBold, " : ""}Mono, Sans, Uni, Emoji`;
}

/**
 * @param {import("./cells.js").Cell[]} cells
 * @param {{ cols: number, rows: number, fontSize: number, cursor: { x: number, y: number } | null }} screen
 */
export function drawCells(cells, { cols, rows, fontSize, cursor }) {
  // Cells are whole pixels, and there is a margin of one cell's width all round.
  const fitting = Math.min(
    Math.floor(MAX_SIDE_PX / (cols + 2)),
    Math.floor((MAX_SIDE_PX / (rows + 2)) * (CELL.width / CELL.height)),
  );
  const width = Math.min(Math.round(fontSize * CELL.width), fitting);
  const size = width / CELL.width;
  const height = Math.floor(size * CELL.height + 0.01);
  const canvas = createCanvas((cols + 2) * width, rows * height + 2 * width);
  const context = canvas.getContext("2d");
  context.fillStyle = BACKGROUND;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.translate(width, width);

  /** @type {(place: { x: number, y: number }, shape: import("./shapes.js").Shape) => void} */
  const fill = ({ x, y }, [left, top, right, bottom]) => {
    const [dx, dy] = [Math.round(left * width), Math.round(top * height)];
    const [across, down] = [Math.round(right * width) - dx, Math.round(bottom * height) - dy];
    context.fillRect(x * width + dx, y * height + dy, across || 1, down || 1);
  };

  // Each setting is a call into native code, and most cells look like the one before.
  let [colour, alpha, font] = [BACKGROUND, 1, ""];
  for (const cell of cells.filter(({ paper }) => paper !== BACKGROUND)) {
    if (cell.paper !== colour) context.fillStyle = colour = cell.paper;
    fill(cell, [0, 0, cell.width, 1]);
  }
  for (const [index, cell] of cells.entries()) {
    const opacity = cell.dim ? 0.6 : 1;
    if (cell.ink !== colour) context.fillStyle = colour = cell.ink;
    if (opacity !== alpha) context.globalAlpha = alpha = opacity;
    if (cell.underline) fill(cell, [0, 0.9, cell.width, 0.95]);
    if (cell.strikethrough) fill(cell, [0, 0.52, cell.width, 0.57]);
    const shapes = shapesOf(cell.text);
    for (const shape of shapes ?? []) fill(cell, shape);
    if (shapes !== null || cell.text === "") continue;
    const wanted = `${cell.italic ? "italic " : ""}${size}px ${familiesOf(cell)}`;
    if (wanted !== font) context.font = font = wanted;
    // A symbol that is wider than its cell may reach into a blank one, as in a terminal.
    const next = cells[index + 1];
    const isCrowded = next?.y === cell.y && next.x === cell.x + cell.width && next.text !== "";
    const room = (cell.width + (isCrowded ? 0.1 : 0.7)) * width;
    context.fillText(cell.text, cell.x * width, cell.y * height + Math.round(size * CELL.baseline), room);
  }
  if (cursor !== null) {
    context.fillStyle = FOREGROUND;
    context.globalAlpha = 0.45;
    fill(cursor, [0, 0, 1, 1]);
  }
  return encodePng(canvas.data(), canvas.width, canvas.height);
}
