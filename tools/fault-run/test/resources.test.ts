import { expect, test } from "vitest";
import { leaks } from "../src/resources.js";

const soak = (memoryMiB: (minute: number) => number, descriptors: (minute: number) => number) =>
  Array.from({ length: 30 }, (_, minute) => ({
    minute,
    memoryMiB: memoryMiB(minute),
    descriptors: descriptors(minute),
  }));

test("a soak may warm up and wobble, but not keep growing", () => {
  const warming = (minute: number) => 80 + Math.min(minute, 5) * 4 + (minute % 3);
  const wobbling = (minute: number) => 34 + (minute % 2) * 3;
  expect(leaks(soak(warming, wobbling))).toEqual([]);
  expect(leaks(soak((minute) => 80 + minute, wobbling))).toEqual(["memoryMiB rose from 95 to 105"]);
  expect(leaks(soak(warming, (minute) => 34 + minute))).toEqual(["descriptors rose from 49 to 59"]);
});
