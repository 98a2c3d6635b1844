import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { psTable } from "./ps.js";
import { systemProcesses } from "./system.js";

test.each([
  ["this system's own table", systemProcesses()],
  ["ps", psTable],
])("%s finds a child, its arguments and its start, and loses it when it ends", async (_name, read) => {
  const beforeMs = Date.now();
  const child = spawn("/bin/sleep", ["600"], { env: {} });
  try {
    await once(child, "spawn");
    const row = (await read()).children(process.pid).find(({ pid }) => pid === child.pid);
    expect(row?.argv).toEqual(["/bin/sleep", "600"]);
    // `ps` rounds both the boot time and the start down to a second.
    expect(row?.startedAtMs).toBeGreaterThan(beforeMs - 2500);
    expect(row?.startedAtMs).toBeLessThanOrEqual(Date.now());
  } finally {
    child.kill();
    await once(child, "exit");
  }
  expect((await read()).get(child.pid!)).toBeNull();
});
