import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { requireProgram, waitFor, type StandIn } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";

test("a folder of the original is taken over: its topics carry on, and its files stay as they were", async () => {
  await using world = await startWorld({ start: false });
  const { scratch, group, telegram, daemon, standIns, directory } = world;
  const [kept, older, reused, moved] = [
    await standIns.launch({ name: "kept" }),
    await standIns.launch({ name: "older" }),
    await standIns.launch({ name: "newcomer" }),
    await standIns.launch({ name: "moved" }),
  ] as const;
  const topic = (name: string) => group.createTopic(name);
  const topics = {
    twin: topic("twin"),
    kept: topic("kept"),
    older: topic("older"),
    reused: topic("reused"),
    moved: topic("moved"),
    herdr: topic("herdr"),
    stranger: topic("stranger"),
  };

  const idOf = (agent: StandIn) => agent.conversation().sessionId;
  const tracked: Record<string, object> = {};
  for (const agent of [kept, older, moved]) {
    await agent.says("Delivered by the original: héllo 世界.");
    const { sessionId, transcript } = agent.conversation();
    tracked[sessionId] = {
      session_id: sessionId,
      file_path: transcript,
      last_byte_offset: statSync(transcript).size,
    };
    await agent.says("Owed one.");
    await agent.says("Owed two.");
  }
  await reused.says("Someone else's secret.");

  const user = telegram.user.id;
  const key = ({ id }: { id: number }, owner = user) => `${owner}:${group.id}:${id}`;
  const files = {
    "state.json": {
      chat_thread_bindings: {
        [key(topics.twin)]: kept.pane.windowId,
        [key(topics.kept)]: kept.pane.windowId,
        [key(topics.reused)]: reused.pane.windowId,
        [key(topics.moved)]: "@77",
        [key(topics.herdr)]: "w1:t2",
        [key(topics.stranger, 666)]: kept.pane.windowId,
      },
      // The second has no chat, so its thread number must not be taken for this group's.
      thread_bindings: {
        [user]: { [topics.older.id]: older.pane.windowId, [topics.herdr.id]: reused.pane.windowId },
      },
      group_chat_ids: { [`${user}:${topics.older.id}`]: group.id },
      window_states: {
        [kept.pane.windowId]: {
          session_id: idOf(kept),
          tool_call_visibility: "hidden",
          from_a_later_version: 1,
        },
        [reused.pane.windowId]: { session_id: "" },
        "@77": { session_id: idOf(moved) },
        "w1:t2": { session_id: idOf(reused), legacy_herdr: true },
      },
      user_dir_favorites: {
        [user]: { starred: [join(await scratch.write("deep/down/treasured/file", ""), "..")], mru: [] },
      },
    },
    // The original's hook noted the newcomer while its daemon was stopped.
    "session_map.json": {
      [`ccgram:${older.pane.windowId}`]: { session_id: idOf(older) },
      [`ccgram:${reused.pane.windowId}`]: { session_id: idOf(reused) },
    },
    "monitor_state.json": { tracked_sessions: tracked, events_offset: 0, pending_skips: {} },
  };
  const paths = await Promise.all(
    Object.entries(files).map(([name, data]) => scratch.write(join(directory, name), data)),
  );
  const entry = (command: string) => ({ hooks: [{ type: "command", command, timeout: 5 }] });
  const hooks = JSON.stringify({
    hooks: { Stop: [entry("/usr/bin/python3 -m ccgram.main hook"), entry("say done")] },
  });
  const claudeSettings = await scratch.write(".claude/settings.json", hooks);
  const piHooks = await scratch.write(".pi/agent/hooks.json", {
    hooks: { Stop: [entry("ccgram hook --provider pi")] },
  });
  const contents = () => paths.map((path) => readFileSync(path, "utf8"));
  const before = contents();

  const lock = await scratch.write(".cache/ccgram/locks/protocol-tmux.lock", "");
  const original = scratch.spawn(requireProgram("perl"), [
    "-e",
    `open F, "<", shift; flock F, 2; syswrite STDOUT, "held"; <STDIN>`,
    lock,
  ]);
  await waitFor("the lock", () => original.stdout.read());
  await expect(daemon.start()).rejects.toThrow("The original ccgram is still running");
  original.stdin.end();
  await waitFor("the original to stop", () => original.exitCode !== null);

  await daemon.start();
  const replies = (from: { text(): string }) => from.text().match(/Delivered|Owed \w+|secret|Afterwards/g);
  for (const carried of [topics.kept, topics.older, topics.moved]) {
    await expect.poll(() => replies(carried)).toEqual(["Owed one", "Owed two"]);
  }
  await (await group.waitForTopic(/newcomer/)).waitFor("secret");
  expect(group.topics()).toHaveLength(Object.keys(topics).length + 1);
  for (const unbound of [topics.twin, topics.reused, topics.herdr, topics.stranger])
    expect(replies(unbound)).toBeNull();
  expect(daemon.logs()).toContain("Took over 3 of the original ccgram's 7 topics");

  expect(readFileSync(`${claudeSettings}.before-ccgram`, "utf8")).toBe(hooks);
  expect(JSON.parse(readFileSync(claudeSettings, "utf8")).hooks.Stop).toMatchObject([
    { hooks: [{ command: expect.stringContaining("hook.sh claude") }] },
    entry("say done"),
  ]);

  expect(JSON.parse(readFileSync(piHooks, "utf8"))).toEqual({});
  expect(await world.cli(["hook", "--status", "--provider", "pi"])).toMatchObject({ code: 0 });

  await daemon.restart();
  await kept.runs("hidden-tool-call");
  await kept.says("Afterwards.");
  await expect.poll(() => replies(topics.kept)).toEqual(["Owed one", "Owed two", "Afterwards"]);
  expect(JSON.stringify(telegram.calls("sendMessage"))).not.toContain("hidden-tool-call");
  topics.kept.say("carry on");
  await expect.poll(() => kept.prompts()).toEqual(["carry on"]);
  topics.herdr.say("meant for an agent that is gone");
  await topics.herdr.waitForButton(/treasured/);
  expect(reused.input()).toBe("");
  expect(contents()).toEqual(before);
});

test("a damaged state file stops the switch before any topic is made", async () => {
  await using world = await startWorld({ start: false });
  await world.standIns.launch();
  await world.scratch.write(join(world.directory, "state.json"), '{"chat_thread_bindings": {');
  await expect(world.daemon.start()).rejects.toThrow(/state\.json cannot be read .* move it away/);
  expect(world.group.topics()).toEqual([]);
  expect(existsSync(join(world.directory, "imported.json"))).toBe(false);
});
