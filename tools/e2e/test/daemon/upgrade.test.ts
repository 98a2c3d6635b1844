import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";
import { copyInstallation } from "./installation.js";

test("/upgrade keeps the working version on a failure, then restarts into the new one under the same pid", async () => {
  await using installation = await createScratch();
  const root = await copyInstallation(installation);
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const script = join(installation.root, "update.sh");

  await using world = await startWorld({
    program: join(root, "bin/ccgram.js"),
    settings: { CCGRAM_UPGRADE_COMMAND: `sh ${script}` },
  });
  const agent = await world.startAgent();
  const { general } = world.group;
  async function upgradeBy(command: string) {
    await installation.write(script, command);
    general.say("/upgrade");
    await general.tap("⬆ Update");
  }
  const release = async (version: string) =>
    `cp ${await installation.write("next.json", { ...manifest, version })} ${root}/package.json`;
  const status = async () => JSON.parse((await world.cli(["status", "--json"])).stdout);

  await upgradeBy(`${await release("8.0.0")}; rm -r ${root}/dist/migrations`);
  await general.waitFor("The update failed");
  expect((await world.cli(["--version"])).stdout).toContain(manifest.version);
  expect(await world.cli(["--check"])).toMatchObject({ code: 0 });

  // The second restart is the first by a supervisor.
  for (const version of ["9.0.0", "9.0.1"]) {
    await upgradeBy(await release(version));
    await general.waitFor(`Restarted. This is ccgram ${version}`);
    await expect.poll(status).toMatchObject({ running: true, version });
  }
  await agent.says("Still here.");
  await agent.topic.waitFor("Still here.");

  expect(await world.daemon.stop()).toBe(0);
  expect(await status()).toMatchObject({ running: false });
});
