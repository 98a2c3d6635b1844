import { readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { openDevices } from "@ccgram/api-adapter/server";
import { rememberedSessions } from "@ccgram/session-core";
import { rememberedTopics } from "@ccgram/telegram-adapter/setup";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";

const PAGE = 4096;
// Opening and migrating never read this far.
const inLastPage = (sound: Buffer) => Buffer.from(sound).fill(0xff, sound.length - PAGE);
const DAMAGE: Record<string, (sound: Buffer) => Buffer> = {
  overwritten: (sound) => Buffer.alloc(sound.length, "not a database "),
  "cut short": (sound) => sound.subarray(0, sound.length - PAGE - 100),
  "cut short by a few bytes": (sound) => sound.subarray(0, sound.length - 10),
  "cut down to one byte": (sound) => sound.subarray(0, 1),
  emptied: () => Buffer.alloc(0),
  "damaged in the middle": (sound) => {
    const middle = Math.floor(sound.length / PAGE / 2) * PAGE;
    return Buffer.from(sound).fill(0, middle, middle + PAGE);
  },
  "damaged in its last page": inLastPage,
};

test("a damaged database is named in the error, is left as it is, and works once restored", async () => {
  await using world = await startWorld();
  const { daemon, directory } = world;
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
  async function failedRequest() {
    await daemon.start();
    return world.cli(["sessions"]);
  }

  for (const [name, open, fail] of [
    ["core", rememberedSessions, failedStart],
    ["telegram", rememberedTopics, failedStart],
    ["api", openDevices, failedRequest],
  ] as const) {
    const file = path.join(directory, `${name}.sqlite3`);
    const sound = readFileSync(file);
    const error = new RegExp(`Cannot open ${file}: .*left as it is.*restore it or move it away`);
    for (const [how, damage] of Object.entries(DAMAGE)) {
      writeFileSync(file, damage(sound));
      expect(() => open(directory), `${name}, ${how}`).toThrow(error);
      expect(readFileSync(file).equals(damage(sound)), `${name}, ${how}`).toBe(true);
    }
    writeFileSync(file, inLastPage(sound));
    expect(await fail()).toMatchObject({ code: 1, stderr: expect.stringMatching(error) });
    expect(readFileSync(file).equals(inLastPage(sound))).toBe(true);
    writeFileSync(file, sound);
  }

  expect(await world.client.sessions()).toHaveLength(1);
  await agent.says("After.");
  await agent.topic.waitFor("After.");
  expect(world.group.topics()).toHaveLength(1);
  expect(agent.topic.text().match(/Before\./g)).toHaveLength(1);

  // After a crash the latest changes are only in the log, which an empty database would take with it.
  await daemon.crash();
  const core = path.join(directory, "core.sqlite3");
  const log = readFileSync(`${core}-wal`);
  writeFileSync(core, "");
  const failure = await failedStart();
  expect(failure).toEqual({ code: 1, stderr: expect.stringContaining("cut short") });
  expect(readFileSync(`${core}-wal`).equals(log)).toBe(true);

  // Doing what the error says is enough.
  const [, ...named] = /Cannot open (\S+): .*together with (\S+-wal)/.exec(failure.stderr) ?? [];
  expect(named).toEqual([core, `${core}-wal`]);
  renameSync(core, `${core}.damaged`);
  // Another database's log would corrupt a new one.
  expect(await failedStart()).toEqual({ code: 1, stderr: expect.stringContaining("its log is there") });
  renameSync(`${core}-wal`, `${core}-wal.damaged`);
  await daemon.start();
  await expect.poll(() => world.client.sessions()).toHaveLength(1);
}, 600_000);
