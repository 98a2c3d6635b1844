import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";

const PAGE = 4096;
const DAMAGE: Record<string, (sound: Buffer) => Buffer> = {
  overwritten: (sound) => Buffer.alloc(sound.length, "not a database "),
  "cut short": (sound) => sound.subarray(0, sound.length - PAGE - 100),
  // Opening and migrating never read this far.
  "damaged in its last page": (sound) => Buffer.from(sound).fill(0xff, sound.length - PAGE),
};

test("a damaged database is named in the error, is left as it is, and works once restored", async () => {
  await using world = await startWorld();
  const { daemon } = world;
  const agent = await world.startAgent();
  await agent.says("Before.");
  await agent.topic.waitFor("Before.");
  await world.client.sessions();
  await daemon.stop();

  async function failedStart() {
    const earlier = daemon.logs().length;
    daemon.spawn();
    return { code: await daemon.exited(), stderr: daemon.logs().slice(earlier) };
  }
  // The API opens its database at the first request, and Telegram works without it.
  async function failedCommand() {
    await daemon.start();
    return world.cli(["sessions"]).finally(() => daemon.stop());
  }

  for (const [name, fail] of Object.entries({
    core: failedStart,
    telegram: failedStart,
    api: failedCommand,
  })) {
    const file = path.join(world.directory, `${name}.sqlite3`);
    const sound = readFileSync(file);
    // All three are opened by the same code, so the others get only the damage that is hardest to see.
    for (const [how, damage] of Object.entries(DAMAGE).slice(name === "core" ? 0 : -1)) {
      const damaged = damage(sound);
      writeFileSync(file, damaged);
      const { code, stderr } = await fail();
      expect(stderr, how).toMatch(
        new RegExp(`Cannot open ${file}: .*left as it is.*restore it or move it away`),
      );
      expect(code).toBe(1);
      expect(readFileSync(file).equals(damaged), `${name}, ${how}`).toBe(true);
    }
    writeFileSync(file, sound);
  }

  await daemon.start();
  await agent.says("After.");
  await agent.topic.waitFor("After.");
  expect(world.group.topics()).toHaveLength(1);
  expect(agent.topic.text().match(/Before\./g)).toHaveLength(1);
}, 600_000);
