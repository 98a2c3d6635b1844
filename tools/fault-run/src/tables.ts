import { fatesOfInputs } from "./evidence.js";
import type { RunResult } from "./run.js";

const SAMPLE_ROWS = 6;

export function printTotals({ evidence, kills, moments, faults }: RunResult): void {
  const { desks } = evidence;
  const inputs = fatesOfInputs(evidence);
  const posted = desks.flatMap(({ posts }) => posts.flatMap(({ marks }) => marks));
  const count = (fate: string): number => inputs.filter((each) => each === fate).length;
  console.table({
    kills,
    ...Object.fromEntries(Object.entries(moments).map(([moment, times]) => [`… ${moment}`, times])),
    ...faults,
    topics: desks.length,
    "reply paragraphs": desks.flatMap(({ said }) => said).length,
    "… repeats": posted.length - new Set(posted).size,
    inputs: inputs.length,
    "… typed": count("typed"),
    "… returned with a warning": count("returned"),
    "… kept for a terminal that is gone": count("kept"),
  });
}

export function printSamples({ samples }: RunResult): void {
  const size = Math.ceil(samples.length / SAMPLE_ROWS);
  const range = (values: number[]): string =>
    `${Math.min(...values).toFixed(0)} to ${Math.max(...values).toFixed(0)}`;
  const groups = samples.flatMap((_, index) =>
    index % size === 0 ? [samples.slice(index, index + size)] : [],
  );
  console.table(
    groups.map((group) => ({
      minutes: range(group.map(({ minute }) => minute)),
      "memory, MiB": range(group.map(({ memoryMiB }) => memoryMiB)),
      descriptors: range(group.map(({ descriptors }) => descriptors)),
    })),
  );
}
