import type { CaptureOptions, Screen } from "@ccgram/session-core/ports";
import type { IBufferCell, IBufferLine, Terminal } from "@xterm/headless";

export function readScreen(emulator: Terminal, options: CaptureOptions): Screen {
  const buffer = emulator.buffer.active;
  const scrollback = options.scrollbackLines ?? 0;
  const end = buffer.baseY + emulator.rows;
  const cell = buffer.getNullCell();
  let text = "";
  for (let y = Math.max(0, buffer.baseY - scrollback); y < end; y++) {
    const line = buffer.getLine(y);
    if (!line) break;
    const continues = scrollback > 0 && y + 1 < end && buffer.getLine(y + 1)?.isWrapped;
    const row = options.ansi ? styledRow(line, cell) : line.translateToString(true);
    text += continues ? row : row.trimEnd() + (y + 1 < end ? "\n" : "");
  }
  return { text, rows: emulator.rows, cols: emulator.cols, cursor: { x: buffer.cursorX, y: buffer.cursorY } };
}

/** A row with SGR sequences and no other, which ends in the default style. */
function styledRow(line: IBufferLine, cell: IBufferCell): string {
  let width = line.length;
  while (width > 0 && line.getCell(width - 1, cell) && !cell.getChars() && cell.isAttributeDefault()) width--;
  let row = "";
  let current = "";
  for (let x = 0; x < width; x++) {
    line.getCell(x, cell);
    if (cell.getWidth() === 0) continue;
    const style = styleOf(cell);
    if (style !== current) row += (current && "\x1b[0m") + style;
    current = style;
    row += cell.getChars() || " ";
  }
  return current ? `${row}\x1b[0m` : row;
}

function styleOf(cell: IBufferCell): string {
  if (cell.isAttributeDefault()) return "";
  return [
    cell.isBold() && "1",
    cell.isDim() && "2",
    cell.isItalic() && "3",
    cell.isUnderline() && "4",
    cell.isInverse() && "7",
    cell.isInvisible() && "8",
    cell.isStrikethrough() && "9",
    !cell.isFgDefault() && colour(30, cell.getFgColor(), cell.isFgRGB()),
    !cell.isBgDefault() && colour(40, cell.getBgColor(), cell.isBgRGB()),
  ]
    .map((code) => (code ? `\x1b[${code}m` : ""))
    .join("");
}

function colour(base: 30 | 40, value: number, rgb: boolean): string {
  if (rgb) return `${base + 8};2;${value >> 16};${(value >> 8) & 255};${value & 255}`;
  if (value < 8) return `${base + value}`;
  return value < 16 ? `${base + 52 + value}` : `${base + 8};5;${value}`;
}
