import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { waitFor } from "@ccgram/agent-lab";
import { paneOf, probeProgram, startProbe } from "@ccgram/backend-contract";
import { createPtyMultiplexer } from "@ccgram/multiplexer-pty";
import { NotWrittenError, silentLogger as logger } from "@ccgram/session-core/ports";
import { expect, test } from "vitest";
import { privateServer } from "./private-server.js";

test("lists every window once, adopts only in its session, and leaves the user's sessions as they were", async () => {
  const { scratch, connect, tmux } = await privateServer();
  const odd = join(scratch.home, "line\nbreak\n%exit");
  await mkdir(odd);
  const ours = await scratch.tmux.openWindow({
    name: "ours",
    session: "work",
    cwd: odd,
    program: ["cat", "-"],
  });
  await scratch.tmux.openWindow({ name: "_private", session: "work" });
  await scratch.tmux.openWindow({ name: "theirs", session: "workshop" });
  await tmux("new-session", "-d", "-t", "=work", "-s", "grouped");
  await tmux("set-environment", "-t", "=work", "SSH_AUTH_SOCK", "/agent");
  const sessions = () => tmux("list-sessions", "-F", "#S #{session_attached} #{window_id} #{window_width}");
  const before = await sessions();

  const multiplexer = await connect({}, "work");
  const { targets } = await multiplexer.list();
  expect(targets.map(({ name, adoptable, hidden }) => [name, adoptable, hidden])).toEqual([
    ["ours", true, false],
    ["_private", true, true],
    ["theirs", false, false],
  ]);
  await expect
    .poll(() => multiplexer.inspect(targets[0]!.key))
    .toMatchObject({ legacyId: ours.windowId, panes: [{ id: ours.id, pid: ours.pid, cwd: odd, title: "" }] });
  expect(await sessions()).toContain(before);
  expect(await tmux("show-environment", "-t", "=work", "SSH_AUTH_SOCK")).toBe("SSH_AUTH_SOCK=/agent");
  await multiplexer.stop();
  await expect.poll(sessions).toBe(before);
});

test("inside tmux it takes its own session, even renamed, and hides its own window", async () => {
  const { scratch, connect, tmux } = await privateServer();
  const own = await scratch.tmux.openWindow({ name: "daemon", session: "main" });
  await scratch.tmux.openWindow({ name: "agent", session: "main" });
  const multiplexer = await connect({
    TMUX: `${scratch.tmux.socket},${await scratch.tmux.serverPid()},0`,
    TMUX_PANE: own.id,
  });
  await tmux("rename-session", "-t", "=main", "renamed");
  expect((await multiplexer.list()).targets).toMatchObject([
    { name: "daemon", hidden: true },
    { name: "agent", hidden: false, adoptable: true },
  ]);
  expect(await multiplexer.serverId()).toBe(`tmux:${scratch.tmux.socket}`);
});

test("the first window of a session that it made leads to one where an agent is followed", async () => {
  const { connect, tmux } = await privateServer();
  const multiplexer = await connect();
  await multiplexer.list();
  await tmux("send-keys", "-t", "=ccgram:", "Enter");
  await expect
    .poll(async () => (await multiplexer.list()).targets)
    .toMatchObject([
      { name: "__main__", hidden: true },
      { hidden: false, adoptable: true },
    ]);
});

test("a window that nobody named is called after its folder", async () => {
  const { scratch, connect, tmux } = await privateServer();
  await tmux("new-session", "-d", "-s", "ccgram", "-c", scratch.project);
  await tmux("new-window", "-n", "chosen", "-c", scratch.project);
  await tmux("new-window", "-c", scratch.project);
  await tmux("set-option", "-w", "automatic-rename-format", "their format");
  const multiplexer = await connect();
  await tmux("send-keys", "-t", "=ccgram:", "Enter");
  await expect
    .poll(async () => (await multiplexer.list()).targets.map(({ name }) => name))
    .toEqual(["project", "chosen", "their format"]);
});

test("input survives copy mode, hooks and synchronized panes, and a dead pane crashes nothing", async () => {
  const { scratch, connect, tmux, shell } = await privateServer();
  const multiplexer = await connect();
  const probe = await startProbe({ scratch, multiplexer });
  const sibling = await probeProgram(scratch);
  await multiplexer.split!(probe.pane, { directory: scratch.project, command: `exec ${sibling.command}` });
  await sibling.ready();
  const window = probe.target.legacyId;
  const siblingPane = paneOf((await multiplexer.inspect(probe.target.key))!, 1);
  await tmux("set-hook", "-g", "after-send-keys", "display-message -p noise");
  await tmux("set-option", "-w", "-t", window, "synchronize-panes", "on");
  await tmux("set-option", "-w", "-t", window, "remain-on-exit", "on");
  await tmux("set-buffer", "-b", "mine", "the user's");

  for (const input of [
    { type: "paste", text: "one" },
    { type: "key", key: "Enter" },
    { type: "text", text: "two" },
  ] as const) {
    await tmux("copy-mode", "-t", probe.pane.pane);
    await multiplexer.write(probe.pane, input);
  }
  await expect.poll(() => probe.received()).toBe("\x1b[200~one\x1b[201~\rtwo");
  expect(
    await tmux("display-message", "-p", "-t", probe.pane.pane, "#{pane_synchronized} #{automatic-rename}"),
  ).toBe("1 0");

  await multiplexer.write(siblingPane, { type: "paste", text: "[quit]" });
  await waitFor("a dead pane", async () => (await multiplexer.inspect(probe.target.key))?.panes[1]?.dead);
  expect(await sibling.received()).toBe("\x1b[200~[quit]\x1b[201~");
  await expect(multiplexer.write(siblingPane, { type: "paste", text: "boom" })).rejects.toThrow(
    NotWrittenError,
  );
  expect(await tmux("list-buffers", "-F", "#{buffer_name}")).toBe("mine");

  const other = await multiplexer.create(shell());
  const wrongWindow = { target: other.key, pane: probe.pane.pane };
  await expect(multiplexer.write(wrongWindow, { type: "key", key: "y" })).rejects.toThrow(NotWrittenError);
  expect(await multiplexer.capture(wrongWindow)).toEqual(await multiplexer.capture(probe.pane));
});

test("gives cues for another session's output, title, foreground, folder and name", async () => {
  const { scratch, events, connect, tmux } = await privateServer();
  const pane = await scratch.tmux.openWindow({ name: "far", session: "elsewhere" });
  await pane.waitFor("$");
  const multiplexer = await connect();
  const { key } = (await multiplexer.list()).targets.find(({ name }) => name === "far")!;
  const activity = { type: "activity", target: key };
  async function expectCue(cue: object, action: () => Promise<unknown>) {
    events.length = 0;
    await action();
    await expect.poll(() => events).toContainEqual(cue);
  }
  await expect
    .poll(() => events.filter((event) => "target" in event && event.target === key).length)
    .toBeGreaterThan(1);

  await expectCue(activity, () => tmux("select-pane", "-t", pane.id, "-T", "a title"));
  await expectCue({ type: "changed" }, () => pane.type("cd /"));
  await expectCue({ type: "changed" }, () => pane.type("cat"));
  await expectCue(activity, () => pane.type("output"));
  await expectCue({ type: "changed" }, () => tmux("rename-window", "-t", pane.windowId, "near"));
});

test("a viewer types into its own pane and moves nothing at the desk, whose typing is noticed", async () => {
  const { scratch, connect, tmux, shell } = await privateServer();
  const multiplexer = await connect();
  const probe = await startProbe({ scratch, multiplexer });
  const sibling = await probeProgram(scratch);
  await multiplexer.split!(probe.pane, { directory: scratch.project, command: `exec ${sibling.command}` });
  await sibling.ready();
  const { key, legacyId: window } = probe.target;
  expect(await multiplexer.lastDeskInputMs!(key)).toBeNull();

  const desk = createPtyMultiplexer({ env: scratch.env, logger });
  scratch.defer(() => desk.stop());
  await desk.create({
    ...shell(),
    command: `exec tmux -S ${scratch.tmux.socket} attach -t ccgram:${window}`,
  });
  await expect.poll(() => multiplexer.lastDeskInputMs!(key)).toBeGreaterThan(0);
  const layout = () =>
    tmux("display-message", "-p", "-t", "=ccgram:", "#{window_id} #{pane_id} #{window_layout}");
  const before = await layout();

  const closed: number[] = [];
  const target = (await multiplexer.inspect(key))!;
  const view = (index: number, onData = (_data: string) => {}) =>
    multiplexer.attach!(paneOf(target, index), { onData, onClose: () => closed.push(index) });
  let shown = "";
  const viewer = await view(1, (data) => (shown += data));
  viewer.write("early [ping]");
  await expect.poll(() => shown).toContain("pong");
  expect([await sibling.received(), await probe.received(), await layout()]).toEqual([
    "early [ping]",
    "",
    before,
  ]);

  await tmux("resize-window", "-t", window, "-x", "90", "-y", "30");
  await expect.poll(() => [viewer.cols, viewer.rows]).toEqual([90, 30]);

  viewer.write("[quit]");
  await expect.poll(() => closed).toEqual([1]);
  await view(0);
  await tmux("kill-session", "-t", "=ccgram");
  await expect.poll(() => closed).toEqual([1, 0]);
  await expect
    .poll(async () => (await scratch.tmux.panes()).map(({ id }) => id))
    .not.toContain(probe.pane.pane);
});
