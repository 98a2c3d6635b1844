import { crc32, deflateSync } from "node:zlib";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");
/** Eight bits a channel, RGBA, not interlaced. */
const FORMAT = Buffer.from([8, 6, 0, 0, 0]);

/** @param {number} value */
function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/**
 * @param {string} type
 * @param {Buffer[]} parts
 */
function chunk(type, ...parts) {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([uint32(body.length - type.length), body, uint32(crc32(body))]);
}

/**
 * The canvas's own encoder tries every filter on every row, which takes most of a frame's time and makes a
 * picture of text no smaller. Here no row is filtered.
 * @param {Buffer} pixels RGBA.
 * @param {number} width
 * @param {number} height
 */
export function encodePng(pixels, width, height) {
  const stride = width * 4;
  const rows = Buffer.alloc((stride + 1) * height);
  for (let y = 0; y < height; y++) pixels.copy(rows, y * (stride + 1) + 1, y * stride, (y + 1) * stride);
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", uint32(width), uint32(height), FORMAT),
    chunk("IDAT", deflateSync(rows, { level: 1, chunkSize: 1 << 18 })),
    chunk("IEND"),
  ]);
}
