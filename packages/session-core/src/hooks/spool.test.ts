import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { hookCommand, silentLogger } from "../ports/index.js";
import { installHookScript, spoolFolder } from "./script.js";
import { readSpool } from "./spool.js";

let directory: string;
let script: string;
beforeEach(async () => {
  directory = mkdtempSync(join(tmpdir(), "ccgram it's $HOME "));
  script = await installHookScript(directory, ["DESK_PANE", "UNSET_PANE"]);
});
afterEach(() => rmSync(directory, { recursive: true, force: true }));

async function runHook(payload: string) {
  const hook = spawn("/bin/sh", ["-c", hookCommand(script, "claude")], {
    env: { DESK_PANE: "%7", API_KEY: "secret" },
  });
  let output = "";
  for (const stream of [hook.stdout, hook.stderr]) stream.on("data", (data) => (output += data));
  hook.stdin.on("error", (error) => (output += error.message)).end(payload);
  const [code] = await once(hook, "close");
  expect({ code, output }).toEqual({ code: 0, output: "" });
}

test("parallel hooks each leave one whole, private record that names its parent", async () => {
  await Promise.all(
    Array.from({ length: 12 }, (_, n) => runHook(JSON.stringify({ n, text: "é".repeat(100_000) }))),
  );
  const hooks = readSpool(spoolFolder(directory), silentLogger);
  expect(new Set(hooks.map(({ payload }) => (payload as { n: number }).n)).size).toBe(12);
  expect(hooks[0]).toMatchObject({ provider: "claude" });
  expect(hooks[0]?.variables).toEqual({ DESK_PANE: "%7" });
  expect(hooks[0]?.ancestors).toEqual([process.pid]);
  expect(statSync(hooks[0]!.file).mode & 0o777).toBe(0o600);
});

test("a pane variable's name cannot become code in the script", async () => {
  await expect(installHookScript(directory, ["(id)"])).rejects.toThrow('not "(id)"');
});

test("the ancestors reach through shells and wrappers, and no further", async () => {
  const wrapped = spawn("/bin/sh", ["-c", `timeout 60 sh -c "$0"; true`, hookCommand(script, "claude")], {
    env: { PATH: "/usr/bin:/bin" },
  });
  wrapped.stdin.end("{}");
  await once(wrapped, "close");
  expect(readSpool(spoolFolder(directory), silentLogger)[0]?.ancestors).toEqual([
    expect.any(Number),
    wrapped.pid,
    process.pid,
  ]);
});

test("an oversized payload, or a missing spool, fails neither the hook nor the agent's write", async () => {
  await runHook(JSON.stringify({ text: "x".repeat(3_000_000) }));
  expect(readSpool(spoolFolder(directory), silentLogger)).toEqual([]);
  expect(readdirSync(spoolFolder(directory))).toEqual([]);
  rmSync(spoolFolder(directory), { recursive: true });
  await runHook(JSON.stringify({ text: "x".repeat(300_000) }));
});

test("the spool stays bounded while nobody reads it, and keeps the newest", async () => {
  for (let n = 0; n < 400; n++) writeFileSync(join(spoolFolder(directory), `old-${n}`), "");
  await runHook('{"newest":true}');
  expect(readdirSync(spoolFolder(directory)).length).toBeLessThan(256);
  expect(readSpool(spoolFolder(directory), silentLogger).map(({ payload }) => payload)).toEqual([
    { newest: true },
  ]);
});
