import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hookScriptPath } from "@ccgram/session-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { reply, startHost } from "./host.js";

let host: Awaited<ReturnType<typeof startHost>>;
beforeAll(async () => {
  host = await startHost();
});
afterAll(() => host.scratch.close());

const YESTERDAY = Date.now() - 86_400_000;

test("a transcript that does not exist yet is read from its first record, and a half-written line waits", async () => {
  const agent = await host.agent("new");
  const read = await host.reader(agent.id);
  expect(await agent.session()).toMatchObject({
    conversation: null,
    provider: "claude",
    scope: "adopted",
    hold: null,
  });

  const second = Buffer.from(reply("two 世界"));
  const cut = second.indexOf("世") + 1;
  agent.write(reply("one", YESTERDAY));
  writeFileSync(agent.path, second.subarray(0, cut), { flag: "a" });
  await expect.poll(read).toEqual(["one"]);
  writeFileSync(agent.path, second.subarray(cut), { flag: "a" });
  await expect.poll(read).toEqual(["one", "two 世界"]);
  await expect
    .poll(() =>
      host.events.filter(({ type, sessionId }) => type === "message.upsert" && sessionId === agent.id),
    )
    .toHaveLength(2);
});

test("a conversation under way opens with its latest reply, and its history has the rest", async () => {
  const agent = await host.agent("old", reply("first", YESTERDAY) + reply("latest", YESTERDAY + 1));
  expect(await (await host.reader(agent.id))()).toEqual(["latest"]);
  expect((await host.core.history(agent.id)).messages).toHaveLength(2);

  const offset = statSync(agent.path).size;
  agent.write(reply("third") + reply("fourth"));
  expect(await (await host.reader(agent.id, "latest-reply"))()).toEqual(["fourth"]);
  expect(await (await host.reader(agent.id, "end"))()).toEqual([]);
  expect(await (await host.reader(agent.id, { path: agent.path, offset }))()).toEqual(["third", "fourth"]);
  expect(await host.core.backlog(agent.id, await host.core.openFeed(agent.id, "start"))).toMatchObject({
    items: 3,
    exact: true,
  });
});

test("a reader that is far behind gets every conversation to its end, then the death", async () => {
  const agent = await host.agent("cleared");
  const read = await host.reader(agent.id);
  const first = agent.converse();
  await agent.bound();
  agent.write(reply("a1"));
  agent.converse();
  await agent.bound();
  agent.write(reply("b1"));
  agent.converse(first);
  await agent.bound();
  agent.write(reply("a2"));
  await agent.pane.closeWindow();

  await expect.poll(async () => (await agent.session()).status.state).toBe("dead");
  agent.write(reply("written by another session"));
  await expect
    .poll(async () => (await read()).filter((line) => line !== "<agent ended>"))
    .toEqual(["<conversation>", "a1", "<conversation>", "b1", "<conversation>", "a2", "<terminal ended>"]);
  expect(
    host.events.filter(({ type, sessionId }) => type === "session.removed" && sessionId === agent.id),
  ).toHaveLength(1);
});

test("a replaced or truncated transcript repeats nothing and loses nothing", async () => {
  const agent = await host.agent("rewritten");
  const [read, lagging] = [await host.reader(agent.id), await host.reader(agent.id)];
  const generation = async () => (await agent.session()).conversation?.historyGeneration;
  const [one, two] = [reply("one"), reply("two")];
  agent.write(one + two);
  await expect.poll(read).toEqual(["one", "two"]);
  await expect.poll(generation).toBe(0);

  writeFileSync(`${agent.path}.new`, readFileSync(agent.path, "utf8") + reply("three"));
  renameSync(`${agent.path}.new`, agent.path);
  await expect.poll(generation).toBe(1);
  await expect.poll(read).toEqual(["one", "two", "three"]);

  const content = readFileSync(agent.path, "utf8");
  writeFileSync(agent.path, "");
  await expect.poll(generation).toBe(2);
  agent.write(content + reply("four"));
  await expect.poll(read).toEqual(["one", "two", "three", "four"]);
  expect(await lagging()).toEqual(["one", "two", "three", "four"]);
  expect((await host.core.history(agent.id)).messages[0]?.id).toContain("/g2/");
});

test("a reader that stopped among replies of one millisecond goes on from there in a rewritten file", async () => {
  const agent = await host.agent("ties");
  const atMs = Date.now();
  const content = ["one", "two", "three"].map((text) => reply(text, atMs)).join("");
  agent.write(content);
  await expect.poll(await host.reader(agent.id)).toEqual(["one", "two", "three"]);
  await expect.poll(async () => (await agent.session()).conversation?.historyGeneration).toBe(0);
  const { cursor } = await host.core.readFeed(agent.id, await host.core.openFeed(agent.id, "start"), 2);

  writeFileSync(`${agent.path}.new`, `{"type":"summary"}\n${content}${reply("four", atMs)}`);
  renameSync(`${agent.path}.new`, agent.path);
  await expect.poll(async () => (await agent.session()).conversation?.historyGeneration).toBe(1);
  expect((await host.core.readFeed(agent.id, cursor)).items).toMatchObject([
    { text: "three" },
    { text: "four" },
  ]);
});

test("a rewritten file goes on after the last reply, though the clock was set back before that", async () => {
  const agent = await host.agent("set-back");
  const read = await host.reader(agent.id);
  const content = reply("one") + reply("an hour ahead", Date.now() + 3_600_000) + reply("two");
  agent.write(content);
  await expect.poll(read).toEqual(["one", "an hour ahead", "two"]);
  await expect.poll(async () => (await agent.session()).conversation?.historyGeneration).toBe(0);

  writeFileSync(`${agent.path}.new`, `{"type":"summary"}\n${content}${reply("three")}`);
  renameSync(`${agent.path}.new`, agent.path);
  await expect.poll(read).toEqual(["one", "an hour ahead", "two", "three"]);
});

test("a record that was cut short does not take the next one with it", async () => {
  const agent = await host.agent("torn");
  const read = await host.reader(agent.id);
  const awkward = 'braces } { and "quotes" \\';
  const torn = reply(awkward);
  for (let length = 1; length < torn.length - 1; length++)
    agent.write(torn.slice(0, length) + reply(awkward));
  agent.write(`{"type":"file-history-snapshot","messageId":"ab${reply("after bookkeeping")}`);
  await expect.poll(read).toEqual([...Array(torn.length - 2).fill(awkward), "after bookkeeping"]);
});

test("a conversation that is rewritten and then cleared while the core is down is read to its end", async () => {
  const agent = await host.agent("rewritten-and-left");
  const read = await host.reader(agent.id);
  agent.write(reply("one"));
  await expect.poll(async () => (await agent.session()).conversation?.historyGeneration).toBe(0);
  await expect.poll(read).toEqual(["one"]);

  await host.restart(() => {
    writeFileSync(agent.path, `{"type":"summary"}\n${readFileSync(agent.path, "utf8")}${reply("two")}`);
    agent.converse(undefined, reply("three"));
  });
  await expect.poll(read).toEqual(["one", "two", "<conversation>", "three"]);
});

test("an unreadable transcript degrades only its own session, until it can be read again", async () => {
  const [broken, sound] = [await host.agent("broken"), await host.agent("sound")];
  mkdirSync(broken.path, { recursive: true });
  await expect
    .poll(async () => (await broken.session()).status)
    .toMatchObject({ state: "unknown", detail: expect.stringContaining("not a regular file") });
  sound.write(reply("still here"));
  await expect.poll(await host.reader(sound.id)).toEqual(["still here"]);

  rmSync(broken.path, { recursive: true });
  broken.write(reply("back"));
  await expect.poll(async () => (await broken.session()).status.state).toBe("idle");
  await expect.poll(await host.reader(broken.id)).toEqual(["back"]);
});

test("a subscriber that throws loses no later event, and costs the others none", async () => {
  const agent = await host.agent("events");
  const texts: unknown[][] = [[], []];
  const stops = texts.map((seen) =>
    host.core.subscribe((event) => {
      if (event.type === "message.upsert") seen.push(event.data.parts[0]?.text);
      throw new Error("a subscriber's own fault");
    }),
  );
  agent.write(reply("one") + reply("two"));
  await expect
    .poll(() => texts)
    .toEqual([
      ["one", "two"],
      ["one", "two"],
    ]);
  for (const stop of stops) stop();
});

test("conversations that began and ended while the core was down are all read, under the same session", async () => {
  const agent = await host.agent("down");
  agent.write(reply("a1"));
  const read = await host.reader(agent.id);
  await expect.poll(read).toEqual(["a1"]);
  await expect.poll(async () => (await agent.session()).conversation).not.toBeNull();
  const { bindingVersion } = await agent.session();
  await host.restart();
  expect(await agent.session()).toMatchObject({ bindingVersion });

  await host.restart(async () => {
    agent.write(reply("a2"));
    for (const text of ["b1", "c1"]) {
      const payload = {
        hook_event_name: "SessionStart",
        source: "clear",
        session_id: agent.converse(),
        transcript_path: agent.path,
      };
      const script = hookScriptPath(join(host.scratch.home, ".host"));
      await host.scratch.run("/bin/sh", [script, "claude", String(agent.pid)], {
        input: JSON.stringify(payload),
      });
      agent.write(reply(text));
    }
  });
  await expect.poll(read).toEqual(["a1", "a2", "<conversation>", "b1", "<conversation>", "c1"]);
});

test("of a huge transcript only the end is read: to follow it, to page its history and after a restart", async () => {
  const MiB = 1024 * 1024;
  const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync("/proc/self/io", "utf8"))?.[1]);
  const agent = await host.agent("huge");
  const id = randomUUID();
  const path = join(dirname(agent.path), `${id}.jsonl`);
  const old = () => Array.from({ length: 1000 }, () => reply("word ".repeat(400), YESTERDAY)).join("");
  agent.write(old(), path);
  // A hole costs no disk, and counts like any other bytes when it is read.
  truncateSync(path, 500 * MiB);
  agent.write(`\n${old()}`, path);

  const before = bytesRead();
  agent.converse(id);
  await agent.bound();
  const read = await host.reader(agent.id, "end");
  agent.write(reply("one"));
  await expect.poll(read).toContain("one");
  expect((await host.core.history(agent.id)).messages.at(-1)?.parts[0]?.text).toBe("one");
  await host.restart(() => agent.write(reply("two")));
  await expect.poll(read).toContain("two");
  expect(bytesRead() - before).toBeLessThan(50 * MiB);
});
