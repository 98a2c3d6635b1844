import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { breaches } from "./checks.js";
import { leaks } from "./resources.js";
import { runFaults, type RunResult } from "./run.js";

const USAGE = "Usage: npm run faults -- [--seed N] [--kills N] [--minutes N] [--program bin/ccgram.js]";
const Options = z.object({
  seed: z.coerce.number().int().default(1),
  kills: z.coerce.number().int().min(0).default(20),
  minutes: z.coerce.number().positive().optional(),
  program: z
    .string()
    .transform((file) => path.resolve(file))
    .optional(),
});
const SHOWN_BREACHES = 10;
/** About 15 minutes. A shorter run is still warming up. */
const SOAK_SAMPLES = 150;
const SAMPLE_ROWS = 6;

function printTotals({ evidence: { desks }, kills, faults }: RunResult): void {
  const inputs = desks.flatMap((desk) => {
    const typed = new Set(desk.submitted);
    return desk.inputs.map(({ text, told }) => (typed.has(text) ? "typed" : told));
  });
  const posted = desks.flatMap(({ posts }) => posts.flatMap(({ marks }) => marks));
  const count = (fate: string): number => inputs.filter((each) => each === fate).length;
  console.table({
    kills,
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

function printSamples({ samples }: RunResult): void {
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

const text = { type: "string" } as const;
const { values } = parseArgs({
  options: { seed: text, kills: text, minutes: text, program: text, help: { type: "boolean" } },
});
if (values.help) {
  console.log(USAGE);
  process.exit(0);
}
const parsed = Options.safeParse(values);
if (!parsed.success) {
  console.error(z.prettifyError(parsed.error));
  process.exit(2);
}

const result = await runFaults({
  ...parsed.data,
  onFault: (name, kills) => console.error(`${new Date().toISOString()} ${kills} kills, now: ${name}`),
});
printTotals(result);
printSamples(result);

const broken = Object.entries(breaches(result.evidence));
const leaked = result.kills === 0 && result.samples.length >= SOAK_SAMPLES ? leaks(result.samples) : [];
if (leaked.length > 0) broken.push(["Memory and descriptors stay flat", leaked]);
for (const [promise, lines] of broken)
  console.log(`BROKEN ${lines.length} times: ${promise}`, lines.slice(0, SHOWN_BREACHES));
if (result.failure) console.log(`The run was cut short. ${result.failure}`);
if (broken.length > 0 || result.failure) {
  const folder = mkdtempSync(path.join(tmpdir(), "ccgram-faults-"));
  writeFileSync(path.join(folder, "transcript.txt"), result.transcript);
  writeFileSync(path.join(folder, "evidence.json"), JSON.stringify(result.evidence));
  console.log(`Seed ${parsed.data.seed} failed. The log, the chats and the evidence are in ${folder}.`);
  process.exitCode = 1;
} else console.log(`Seed ${parsed.data.seed}: every promise was kept.`);
