import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Provider } from "../ports/index.js";
import { PathWatch } from "../scheduling/path-watch.js";
import { watchArrivals } from "./arrivals.js";

function watchFolder(prepare: (folder: string) => void = () => {}) {
  const home = mkdtempSync(join(tmpdir(), "ccgram-arrivals-"));
  const folder = join(home, "agent", "sessions");
  prepare(folder);
  const providers = [
    { kind: "shell" },
    { kind: "agent" },
    { kind: "agent", arrivals: { folder, pattern: /^\d+\.json$/ } },
  ] as Provider[];
  const seen = { arrivals: 0, changes: 0 };
  // A second watch shows when a change that is no arrival has been reported.
  const watches = [
    ...watchArrivals(providers, () => seen.arrivals++),
    new PathWatch(folder, () => seen.changes++),
  ];
  onTestFinished(() => {
    for (const watch of watches) watch.close();
    rmSync(home, { recursive: true });
  });
  async function expectAfter(change: () => void, arrivals: number) {
    const before = seen.changes;
    change();
    await expect.poll(() => seen.changes).toBeGreaterThan(before);
    await expect.poll(() => seen.arrivals).toBe(arrivals);
  }
  return { folder, seen, expectAfter };
}

test("only a new file with a matching name is an arrival", async () => {
  const { folder, expectAfter } = watchFolder((made) => {
    mkdirSync(made, { recursive: true });
    writeFileSync(join(made, "1.json"), "idle");
  });
  await expectAfter(() => writeFileSync(join(folder, "1.json"), "busy"), 0);
  await expectAfter(() => writeFileSync(join(folder, "2.json.tmp"), ""), 0);
  await expectAfter(() => writeFileSync(join(folder, "2.json"), ""), 1);
  await expectAfter(() => rmSync(join(folder, "1.json")), 1);
  // A pid can be given out again.
  await expectAfter(() => writeFileSync(join(folder, "1.json"), ""), 2);
});

test("an agent's very first start is an arrival, though its folder did not exist", async () => {
  const { folder, seen } = watchFolder();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "1.json"), "");
  await expect.poll(() => seen.arrivals).toBe(1);
});
