import unicode from "@xterm/addon-unicode11";
import xterm from "@xterm/headless";
import { BACKGROUND, FOREGROUND, paletteColour, rgbColour } from "./colours.js";

/** @typedef {ReturnType<typeof describe>} Cell */

/** A capture places its text by rows alone. Any other control could only move it or stall the parser. */
const NOT_STYLE =
  /\x1b\[[0-?]*[ -/]*[@-ln-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b(?!\[)|[\x00-\x08\x0b-\x1a\x7f-\x9f]/g;
/** Emoji that the terminal counts as several characters: joined ones, skin tones and flags. */
const ONE_EMOJI =
  /\u200d\p{Extended_Pictographic}[\ufe0f\u200d]*$|\p{Emoji_Modifier_Base}\p{Emoji_Modifier}\u200d?$|^\p{RI}{2}$/u;

/**
 * @param {import("@xterm/headless").IBufferCell} cell
 * @param {number} x
 * @param {number} y
 */
function describe(cell, x, y) {
  const ink = cell.isFgDefault()
    ? FOREGROUND
    : (cell.isFgRGB() ? rgbColour : paletteColour)(cell.getFgColor());
  const paper = cell.isBgDefault()
    ? BACKGROUND
    : (cell.isBgRGB() ? rgbColour : paletteColour)(cell.getBgColor());
  return {
    x,
    y,
    width: cell.getWidth(),
    text: cell.isInvisible() ? "" : cell.getChars().trim(),
    ink: cell.isInverse() ? paper : ink,
    paper: cell.isInverse() ? ink : paper,
    bold: Boolean(cell.isBold()),
    italic: Boolean(cell.isItalic()),
    dim: Boolean(cell.isDim()),
    underline: Boolean(cell.isUnderline()),
    strikethrough: Boolean(cell.isStrikethrough()),
  };
}

/**
 * The cells that show something, row by row.
 * @param {string} text
 * @param {number} cols
 * @param {number} rows
 */
export async function readCells(text, cols, rows) {
  const terminal = new xterm.Terminal({ cols, rows, scrollback: 0, allowProposedApi: true, logLevel: "off" });
  terminal.loadAddon(new unicode.Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  const lines = text.replace(NOT_STYLE, "").split("\n", rows);
  // Wrapping is off, so a row that is wider here than in its own terminal does not push the others down.
  await new Promise((resolve) => terminal.write(`\x1b[?7l${lines.join("\r\n")}`, () => resolve(null)));

  /** @type {Cell[]} */
  const cells = [];
  const buffer = terminal.buffer.active;
  const scratch = buffer.getNullCell();
  for (let y = 0; y < rows; y++) {
    const line = buffer.getLine(y);
    for (let x = 0; x < cols; x++) {
      const source = line?.getCell(x, scratch);
      if (!source?.getWidth() || (source.isAttributeDefault() && source.getChars().trim() === "")) continue;
      const cell = describe(source, x, y);
      const last = cells.at(-1);
      if (cell.text && last?.y === y && last.x + last.width === x && ONE_EMOJI.test(last.text + cell.text)) {
        last.text += cell.text;
        last.width += cell.width;
      } else {
        cells.push(cell);
      }
    }
  }
  terminal.dispose();
  return cells;
}
