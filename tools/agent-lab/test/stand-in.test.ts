import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createScratch, installStandIn } from "../src/index.js";

test("the stand-in takes prompts, asks permission, clears, exits and resumes", async () => {
  await using scratch = await createScratch();
  const standIns = await installStandIn(scratch);
  const agent = await standIns.launch();
  const { pane } = agent;
  const pidFile = `${scratch.home}/.claude/sessions/${agent.pid}.json`;
  const state = () => JSON.parse(readFileSync(pidFile, "utf8"));
  const first = agent.conversation();
  expect(await pane.format("#{pane_current_command}")).toBe("claude");
  expect(state()).toMatchObject({
    status: "idle",
    sessionId: first.sessionId,
    tmux: `ccgram:${pane.windowId}.${pane.id}`,
  });

  await pane.paste("two\nlines");
  await pane.keys("Enter");
  await pane.waitFor("Noted (9 characters).");
  expect(agent.input()).toBe("\x1b[200~two\rlines\x1b[201~\r");

  await agent.asks("rm -r build");
  expect(state().status).toBe("waiting");
  await pane.type("wait for me");
  await expect.poll(() => agent.prompts()).toEqual(["two\nlines", "wait for me"]);
  expect(agent.decisions()).toEqual([]);
  await pane.keys("4");
  await pane.waitFor("Noted (11 characters).");
  expect(agent.decisions()).toEqual(["no"]);

  await pane.type("/clear");
  await expect.poll(() => state().sessionId).not.toBe(first.sessionId);
  await pane.type("/exit");
  await expect.poll(() => pane.format("#{pane_current_command}")).toBe("bash");
  expect(existsSync(pidFile)).toBe(false);

  await pane.type(`claude --resume ${first.sessionId}`);
  await (await standIns.next()).says("Back again.");
  expect(readFileSync(first.transcript, "utf8")).toMatch(/Noted \(9.*user-rejected.*Back again/s);
});

test("an idle stand-in shows Claude's prompt under Claude's name", async () => {
  await using scratch = await createScratch();
  const pane = await (await installStandIn(scratch)).launchIdle("quiet");
  await pane.waitFor("manual mode on");
  await expect.poll(() => pane.format("#{pane_current_command}")).toBe("claude");
});
