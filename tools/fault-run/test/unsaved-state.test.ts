import path from "node:path";
import { waitFor } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import Database from "better-sqlite3";
import { expect, test } from "vitest";

test("what cannot be written down first is not done: no topic made or deleted, no window, no update taken", async () => {
  await using world = await startWorld({ settings: { CCGRAM_HIDE_STATUS: "true" } });
  const { telegram, daemon, group } = world;

  /** Unlike a full disk, this lets the writes before the one in question through. */
  async function withoutWritesTo(file: string, table: string, meanwhile: () => Promise<void>) {
    const database = new Database(path.join(world.directory, `${file}.sqlite3`), { timeout: 30_000 });
    database.exec(`CREATE TRIGGER fails BEFORE INSERT ON ${table} BEGIN SELECT RAISE(ABORT, 'no room'); END`);
    await meanwhile().finally(() => database.exec("DROP TRIGGER fails").close());
  }

  await withoutWritesTo("telegram", "memory", async () => {
    await world.standIns.launch({ name: "patient" });
    await expect.poll(() => daemon.logs()).toContain("adopting a session failed");
    expect(telegram.calls("createForumTopic")).toEqual([]);
  });
  const topic = await group.waitForTopic("patient");

  await withoutWritesTo("telegram", "inbox", async () => {
    topic.say("/exit");
    await expect.poll(() => daemon.logs()).toMatch(/no room.*cannot be polled/);
    const polls = telegram.calls("getUpdates").length;
    await waitFor("another poll", () => telegram.calls("getUpdates").length > polls);
    expect(telegram.updates.pending()).toContainEqual(
      expect.objectContaining({ message: expect.objectContaining({ text: "/exit" }) }),
    );
  });
  await topic.tap("🗑 Delete");

  await topic.waitForButton("Delete topic");
  await withoutWritesTo("telegram", "memory", async () => {
    const toast = await topic.tap("Delete topic");
    await expect.poll(() => toast.text ?? topic.text()).toContain("That did not work");
  });

  const panes = (await world.tmux.panes()).length;
  await withoutWritesTo("core", "launches", async () => {
    await expect(world.client.create({ directory: "~/project", provider: "shell" })).rejects.toThrow();
  });
  expect(await world.tmux.panes()).toHaveLength(panes);
  expect(telegram.calls(/^(create|delete)ForumTopic$/).map(({ method }) => method)).toEqual([
    "createForumTopic",
  ]);
});
