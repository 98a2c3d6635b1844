import { spawnSync } from "node:child_process";
import { existsSync, readlinkSync } from "node:fs";
import { expect, test } from "vitest";
import {
  bundleProgram,
  createScratch,
  requireProgram,
  startLab,
  waitFor,
  withDescendants,
} from "../src/index.js";

const living = (pids: unknown[]) =>
  spawnSync(requireProgram("ps"), ["-o", "stat=", "-p", pids.join(",")], { encoding: "utf8" }).stdout.match(
    /^[^Z\s]/gm,
  );

test("a scratch hides the user's environment, and leaves no process or file behind", async () => {
  const scratch = await createScratch();
  const { stdout } = await scratch.run("env");
  expect(
    Object.fromEntries(
      stdout
        .trim()
        .split("\n")
        .map((line) => line.split("=")),
    ),
  ).toEqual(scratch.env);

  const pane = await scratch.tmux.openWindow({ command: "nohup sleep 600" });
  await expect.poll(() => pane.format("#{pane_current_command}")).toBe("sleep");
  const pids = [...(await withDescendants([pane.pid])), scratch.spawn("sleep", ["600"]).pid];
  expect(living(pids)).toHaveLength(3);
  await scratch.close();

  await expect.poll(() => living(pids)).toBeNull();
  expect(existsSync(scratch.root)).toBe(false);
});

test("a scratch that is never closed ends with the process that made it", async () => {
  const program = await bundleProgram(new URL("./programs/abandon-scratch.ts", import.meta.url));
  const { root, pids } = JSON.parse(spawnSync(process.execPath, [program], { encoding: "utf8" }).stdout);
  await expect.poll(() => living(pids)).toBeNull();
  await expect.poll(() => existsSync(root)).toBe(false);
});

test("a missing program is named, with what to install", () => {
  expect(() => requireProgram("no-such-program")).toThrow("apt-get install no-such-program");
});

test("a real agent runs under its own name, in a network that has only loopback", async () => {
  await using scratch = await createScratch();
  const lab = await startLab(scratch, { agents: ["claude"] });
  const pane = await lab.launch("claude");
  const pid = await waitFor("the agent's process", async () => (await withDescendants([pane.pid]))[1]);

  expect((await scratch.run("ps", ["-o", "args=", "-p", `${pid}`])).stdout.trim()).toBe("claude");
  expect(readlinkSync(`/proc/${pid}/ns/net`)).not.toBe(readlinkSync("/proc/self/ns/net"));
  const addresses = (await scratch.run("cat", [`/proc/${pid}/net/fib_trie`])).stdout.match(
    /(?<=\|-- )[\d.]+/g,
  );
  expect(addresses).toContain("127.0.0.1");
  expect(addresses?.filter((address) => !address.startsWith("127."))).toEqual([]);
});
