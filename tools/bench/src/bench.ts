import { availableParallelism, cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import type { Scenario } from "./scenario.js";
import * as all from "./scenarios/index.js";
import { isMissed, tablesOf, type Measured } from "./table.js";

const scenarios: Record<string, Scenario> = all;
const USAGE = `Usage: npm run bench -- [--json] [--check] [scenario...]
Scenarios: ${Object.keys(scenarios).join(", ")}
With --check, a missed target fails the run.`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: "boolean" }, check: { type: "boolean" }, help: { type: "boolean" } },
});
const unknown = positionals.find((name) => !Object.hasOwn(scenarios, name));
if (flags.help || unknown) {
  console.log(unknown ? `There is no scenario "${unknown}".\n${USAGE}` : USAGE);
  process.exit(unknown ? 2 : 0);
}

const machine = `Node ${process.version}, ${availableParallelism()} cores (${cpus()[0]?.model}), load ${loadavg()[0]?.toFixed(1)} at the start`;
const figures: Measured[] = [];
for (const [name, scenario] of Object.entries(scenarios)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.error(`Running ${name} (${Math.round(process.uptime())} s so far)`);
  try {
    figures.push(...(await scenario()).map((figure) => ({ ...figure, scenario: name })));
  } catch (error) {
    console.error(`${name} failed:`, error);
    process.exitCode = 1;
  }
}

console.log(
  flags.json ? JSON.stringify({ machine, figures }, null, 2) : `\n${tablesOf(figures)}\n\n${machine}`,
);
if (flags.check && figures.some(isMissed)) process.exitCode = 1;
