import type { Topic } from "@ccgram/telegram-emulator";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";
import { aMinuteLater, ask, EXITED, GONE, startTyped, windows } from "./desk.js";

test("autodelete takes only a topic whose window is proved gone, after its last output", async () => {
  await using world = await startWorld({
    settings: { CCGRAM_AUTODELETE_DEAD_TOPICS: "true", CCGRAM_HIDE_STATUS: "true" },
  });
  const [exits, dies] = [await world.startAgent(), await world.startAgent()];
  await ask(exits.topic, "/exit", EXITED);
  await ask(dies.topic, "hello", "Noted");

  const serverPid = await world.tmux.serverPid();
  process.kill(serverPid, "SIGSTOP");
  try {
    await ask(world.group.general, "/sync", "cannot be listed, so nothing was changed");
  } finally {
    process.kill(serverPid, "SIGCONT");
  }
  await world.daemon.restart({ CCGRAM_MULTIPLEXER: "pty" });
  await ask(world.group.general, "/sync", "2 terminals out of reach");
  expect(world.telegram.calls("deleteForumTopic")).toEqual([]);

  await world.daemon.crash();
  await dies.says("My last words.");
  await dies.pane.closeWindow();
  await world.daemon.start({ CCGRAM_MULTIPLEXER: "tmux" });
  await expect.poll(() => dies.topic.deleted).toBe(true);
  const calls = world.telegram
    .calls()
    .map(({ method, parameters }) => `${method} ${String(parameters.text)}`);
  expect(calls.filter((call) => /last words|deleteForumTopic/.test(call))).toEqual([
    "sendMessage My last words.",
    "deleteForumTopic undefined",
  ]);

  await ask(exits.topic, "do not lose me", "Your message is kept");
  await exits.pane.closeWindow();
  await exits.topic.waitFor(GONE);
  expect(exits.topic.deleted).toBe(false);
});

test("the time limit closes only a window that ccgram made and that has no topic", async () => {
  await using world = await startWorld({
    settings: { UNBOUND_WINDOW_TTL_MINUTES: "1", CCGRAM_HIDE_STATUS: "true" },
  });
  const byHand = await world.startAgent("stand-in", { name: "by-hand" });
  await ask(byHand.topic, "/unbind", "The terminal keeps running.");
  const [rebound, working, spent] = ["rebound", "working", "spent"].map((name) =>
    world.group.createTopic(name),
  ) as [Topic, Topic, Topic];
  await startTyped(world, rebound, "claude ~/project rebound");
  const worker = await startTyped(world, working, "claude ~/project working");
  await startTyped(world, spent, "claude ~/project spent");
  await worker.works();
  for (const topic of [rebound, working, spent]) await ask(topic, "/unbind", "closes in 1 minute");
  rebound.say("/bind");
  await rebound.tap("project · rebound");
  await rebound.waitFor("Following");

  await aMinuteLater(world);
  await expect.poll(() => windows(world)).not.toContain("project · spent");
  expect(await windows(world)).toEqual(["by-hand", "project · rebound", "project · working"]);
});
