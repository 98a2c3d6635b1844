import { expect, test, vi } from "vitest";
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

test("keeping one more reading does not go through all the others, as in a session full of screenshots", () => {
  const { read } = createReader();
  for (let offset = 0; offset < 200; offset++) read(offset, "[image]");
  using visits = vi.spyOn(Object, "values");
  read(200, "[image]");
  expect(visits.mock.calls.length).toBeLessThan(10);
});
