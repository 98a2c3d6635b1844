export const BACKGROUND = "#16161a";
export const FOREGROUND = "#dcdcdc";

const NAMED =
  "16161a e5534b 57ab5a d9b33b 539bf5 c678dd 39c5cf cfcfcf 767683 ff7b72 7ee787 f2d55c 79c0ff e2a8ff 76e3ea ffffff".split(
    " ",
  );

/** @param {number} value */
export function rgbColour(value) {
  return `#${value.toString(16).padStart(6, "0")}`;
}

/**
 * One of the 256 indexed colours: 16 named, a cube of 216, and 24 greys.
 * @param {number} index
 */
export function paletteColour(index) {
  if (index < 16) return `#${NAMED[index]}`;
  if (index >= 232) return rgbColour((8 + (index - 232) * 10) * 0x010101);
  const steps = [36, 6, 1].map((size) => Math.floor((index - 16) / size) % 6);
  return rgbColour(steps.reduce((value, step) => value * 256 + (step && 55 + step * 40), 0));
}
