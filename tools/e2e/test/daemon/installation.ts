import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "@ccgram/agent-lab";
import { buildDaemon, CCGRAM } from "@ccgram/world";

/** An installation that a test may change. Gives its root. */
export async function copyInstallation(scratch: Scratch) {
  await buildDaemon();
  const checkout = join(CCGRAM, "../..");
  const root = join(scratch.root, "ccgram");
  mkdirSync(join(root, "node_modules"), { recursive: true });
  for (const part of ["bin", "dist", "package.json"])
    cpSync(join(checkout, part), join(root, part), { recursive: true });
  for (const name of readdirSync(join(checkout, "node_modules")).filter((name) => !name.startsWith(".")))
    symlinkSync(join(checkout, "node_modules", name), join(root, "node_modules", name));
  return root;
}
