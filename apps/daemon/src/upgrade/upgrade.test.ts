import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { executable } from "../installation.js";
import { runProgram } from "../programs.js";
import { upgrade } from "./upgrade.js";

/** A repository of a tiny program with ccgram's layout, for real git and npm to install. */
async function publishFirstVersion() {
  const home = mkdtempSync(join(tmpdir(), "ccgram-upgrade-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const env = { HOME: home, PATH: process.env.PATH, npm_config_offline: "true", npm_config_audit: "false" };
  const origin = join(home, "origin");
  const url = `git+file://${origin}`;
  const sh = (line: string, cwd = home) => runProgram(["sh", "-c", line], { env, cwd, timeoutMs: 100_000 });

  async function release(version: string, works = true) {
    const files = {
      "package.json": JSON.stringify({
        name: "ccgram",
        version,
        scripts: { build: "cp main.js dist/lib/cli.js" },
      }),
      "bin/ccgram.js": 'require("../dist/lib/cli.js")',
      "main.js": works ? `console.log("${version}")` : 'console.error("cannot start"); process.exit(1)',
      "source.json": JSON.stringify({ url }),
    };
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(origin, name)), { recursive: true });
      writeFileSync(join(origin, name), text);
    }
    await sh(
      `git init -q && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm ${version}`,
      origin,
    );
  }
  await release("1.0.0");
  const start = (program: string) => runProgram([process.execPath, program], { env });
  return {
    home,
    sh,
    release,
    running: (root: string) => start(executable(root)),
    upgradeOf: (root: string, command?: string) => upgrade({ root, command, env, verify: start }),
  };
}

const BUILD = "mkdir -p dist/lib && cp main.js dist/lib/cli.js";

test("a checkout pulls and builds, and goes back when the result cannot start", async () => {
  const { home, sh, release, running, upgradeOf } = await publishFirstVersion();
  const root = join(home, "checkout");
  await sh(`git clone -q origin checkout && cd checkout && ${BUILD} && echo // mine >> bin/ccgram.js`);
  expect(await upgradeOf(root)).toMatchObject({ changed: false });

  await release("2.0.0", false);
  await expect(upgradeOf(root)).rejects.toThrow("cannot start");
  expect([await running(root), await sh("git log -1 --format=%s", root)]).toEqual(["1.0.0", "1.0.0"]);

  await release("2.0.1");
  expect(await upgradeOf(root)).toEqual({ from: "1.0.0", to: "2.0.1", changed: true });
  expect(await running(root)).toBe("2.0.1");
  expect(readFileSync(executable(root), "utf8")).toContain("// mine");
});

test("a package is replaced only by one that starts, from its source or by a command", async () => {
  const { home, sh, release, running, upgradeOf } = await publishFirstVersion();
  const root = join(home, "modules/ccgram");
  await sh(
    `mkdir modules && cp -R origin ${root} && cd ${root} && rm -rf .git && ${BUILD} && touch dist/lib/old-chunk.js`,
  );
  await sh(
    "mkdir -p dist/lib && printf 'require(\"../../main.js\")' > dist/lib/cli.js",
    join(home, "origin"),
  );

  await release("2.0.0", false);
  await expect(upgradeOf(root)).rejects.toThrow("cannot start");
  await expect(upgradeOf(root, `rm -r ${root}/dist; exit 3`)).rejects.toThrow("exit code 3");
  expect(await running(root)).toBe("1.0.0");

  await release("2.0.1");
  expect(await upgradeOf(root)).toEqual({ from: "1.0.0", to: "2.0.1", changed: true });
  expect(await running(root)).toBe("2.0.1");
  expect(readdirSync(join(root, "dist/lib"))).toContain("old-chunk.js");
  expect(readdirSync(join(home, "modules"))).toEqual(["ccgram"]);

  rmSync(join(root, "source.json"));
  await expect(upgradeOf(root)).rejects.toThrow("Set CCGRAM_UPGRADE_COMMAND");
});
