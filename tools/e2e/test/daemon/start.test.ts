import { readFileSync, rmSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";
import { copyInstallation } from "./installation.js";

test("a start keeps its compiled code for the next, and never depends on it", async () => {
  await using installation = await createScratch();
  const root = await copyInstallation(installation);
  await using world = await startWorld({ program: join(root, "bin/ccgram.js") });
  const file = join(root, "node_modules/.cache/ccgram/compiled-code");
  // An answer shows that the start is over, its saving included.
  const restart = () => world.daemon.restart().then(() => world.client.sessions());
  await restart();
  const saved = statSync(file);
  expect(saved.mode & 0o777).toBe(0o600);
  await restart();
  expect(statSync(file).ino).toBe(saved.ino);

  const damaged = readFileSync(file).fill(0x55, 1000, saved.size - 1000);
  writeFileSync(file, damaged);
  await restart();
  expect(readFileSync(file).equals(damaged)).toBe(false);

  rmSync(file);
  mkdirSync(file);
  await restart();
  expect((await world.cli(["status"])).code).toBe(0);
});
