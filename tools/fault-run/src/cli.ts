import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { breaches } from "./checks.js";
import { leaks } from "./resources.js";
import { runFaults } from "./run.js";
import { printSamples, printTotals } from "./tables.js";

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
