import { readFileSync, rmSync, mkdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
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

test("changed code is run though its size and date are the same, as in archives with fixed dates", async () => {
  await using installation = await createScratch();
  const root = await copyInstallation(installation);
  const program = join(root, "dist/lib/cli.js");
  const release = (words: string) => {
    writeFileSync(program, readFileSync(program, "utf8").replace("use `ccgram --version`", words));
    utimesSync(program, 1, 1);
  };
  release("use `ccgram --version`");
  await using world = await startWorld({ program: join(root, "bin/ccgram.js") });
  await world.client.sessions();

  release("try `ccgram --version`");
  expect((await world.cli(["version"])).stderr).toContain("try `ccgram --version`");
});

test("a part that could not be loaded is loaded afresh the next time", async () => {
  await using installation = await createScratch();
  const root = await copyInstallation(installation);
  await installation.write("app/part.js", 'exports.word = require("./missing.js").word;');
  const program = await installation.write(
    "app/main.js",
    `try { require("./part.js"); } catch {}
    require("node:fs").writeFileSync(__dirname + "/missing.js", 'exports.word = "loaded"');
    console.log(require("./part.js").word);`,
  );
  const run = "require(process.argv[1]).runBundle(process.argv[2])";
  const loader = join(root, "dist/lib/compiled-code.js");
  const { stdout } = await installation.run(process.execPath, ["-e", run, loader, program]);
  expect(stdout.trim()).toBe("loaded");
});
