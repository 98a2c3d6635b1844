/** @typedef {[left: number, top: number, right: number, bottom: number]} Shape As fractions of a cell. */

/** U+2596 to U+259F. The bits are upper left, upper right, lower left and lower right. */
const QUADRANTS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];
/** The column and row of each braille dot, in the order of its bit. */
const DOTS = /** @type {const} */ ([
  [0, 0],
  [0, 1],
  [0, 2],
  [1, 0],
  [1, 1],
  [1, 2],
  [0, 3],
  [1, 3],
]);

/**
 * Blocks and braille as rectangles, since glyphs would leave seams in logos and graphs. Null for other text.
 * @param {string} text
 * @returns {Shape[] | null}
 */
export function shapesOf(text) {
  const code = text.charCodeAt(0);
  if (code === 0x2580) return [[0, 0, 1, 0.5]];
  if (code > 0x2580 && code <= 0x2588) return [[0, (0x2588 - code) / 8, 1, 1]];
  if (code > 0x2588 && code <= 0x258f) return [[0, 0, (0x2590 - code) / 8, 1]];
  if (code === 0x2590) return [[0.5, 0, 1, 1]];
  const quadrants = QUADRANTS[code - 0x2596];
  if (quadrants !== undefined) {
    return [0, 1, 2, 3]
      .filter((bit) => quadrants & (1 << bit))
      .map((bit) => [(bit % 2) / 2, (bit >> 1) / 2, (bit % 2) / 2 + 0.5, (bit >> 1) / 2 + 0.5]);
  }
  if (code >> 8 !== 0x28) return null;
  return DOTS.filter((_, bit) => code & (1 << bit)).map(([x, y]) => [
    x / 2 + 0.125,
    y / 4 + 0.06,
    x / 2 + 0.375,
    y / 4 + 0.19,
  ]);
}
