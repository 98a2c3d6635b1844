import { expect, test } from "vitest";
import type { TranscriptFormat } from "../ports/index.js";
import { readOnce } from "./large-records.js";

function createReader() {
  const format: TranscriptFormat = { read: () => ({ entries: [] }) };
  const parsed: number[] = [];
  function read(offset: number, text: string) {
    const line = { offset, end: offset + 1, text: () => "", fingerprint: () => String(offset) };
    return readOnce(line, format, null, () => (parsed.push(offset), { text }));
  }
  return { read, parsed };
}

test("the newest readings are kept, and the oldest make room for them", () => {
  const { read, parsed } = createReader();
  for (const offset of [1, 2, 3, 3, 2, 1]) read(offset, "x".repeat(900_000));
  expect(parsed).toEqual([1, 2, 3, 1]);
});

test("one large reading pushes out as many small ones as it needs, and no more", () => {
  const { read, parsed } = createReader();
  const small = Array.from({ length: 20 }, (_, index) => index + 1);
  for (const offset of small) read(offset, "x".repeat(100_000));
  read(21, "x".repeat(1_000_000));
  parsed.length = 0;
  for (const offset of [21, ...small.slice(10), 10]) read(offset, "x".repeat(100_000));
  expect(parsed).toEqual([10]);
});

test("a reading that would take over half of the room is not kept, and pushes nothing out", () => {
  const { read, parsed } = createReader();
  for (const offset of [1, 2, 2, 1]) read(offset, "x".repeat(offset === 1 ? 900_000 : 1_500_000));
  expect(parsed).toEqual([1, 2, 2]);
});
