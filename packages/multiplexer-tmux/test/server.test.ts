import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createScratch, quote, waitFor } from "@ccgram/agent-lab";
import { paneOf } from "@ccgram/backend-contract";
import { NotWrittenError } from "@ccgram/session-core/ports";
import { expect, test, vi } from "vitest";
import { privateServer } from "./private-server.js";

test("a window that lands in the connection's own session outlives the connection", async () => {
  const { scratch, connect, tmux } = await privateServer();
  const multiplexer = await connect();
  const session = (await tmux("list-sessions", "-F", "#S")).split("\n").find((name) => name.startsWith("_"));
  const stray = await scratch.tmux.openWindow({ session: session! });
  await multiplexer.stop();
  await expect.poll(() => tmux("list-clients")).toBe("");
  expect((await scratch.tmux.panes()).map(({ id }) => id)).toContain(stray.id);
});

test("a lost connection never takes the server with it, and leaves no session behind", async () => {
  const { scratch, connect, tmux } = await privateServer();
  const multiplexer = await connect();
  const server = await scratch.tmux.serverPid();
  const client = () => tmux("list-clients", "-F", "#{client_pid}");
  for (let round = 0; round < 10; round++) {
    const old = await waitFor("a client", client);
    await multiplexer.list();
    const others = Promise.all([1, 2, 3, 4].map(() => tmux("list-panes", "-a")));
    await tmux("detach-client", "-t", `client-${old}`);
    await others;
    await waitFor("the next client", async () => ![old, ""].includes(await client()));
  }
  await multiplexer.list();
  await multiplexer.stop();
  expect([await scratch.tmux.serverPid(), await tmux("list-sessions", "-F", "#S")]).toEqual([
    server,
    "ccgram",
  ]);
});

test("carries on after its session or server is killed, and never takes a reused id for the old window", async () => {
  const { scratch, connect, tmux, shell } = await privateServer();
  const multiplexer = await connect();
  const first = await multiplexer.create(shell());
  await tmux("kill-session", "-t", "=ccgram");
  expect(await multiplexer.isGone(first.key)).toBe(true);
  expect((await multiplexer.create(shell())).adoptable).toBe(true);

  process.kill((await scratch.tmux.serverPid())!, "SIGKILL");
  await expect.poll(() => multiplexer.list()).toEqual({ targets: [], problem: null });
  expect(await scratch.tmux.serverPid()).toBeUndefined();
  const second = await multiplexer.create(shell());
  expect(second.legacyId).toBe(first.legacyId);
  expect(await multiplexer.inspect(first.key)).toBeNull();
  await expect(multiplexer.write(paneOf(first), { type: "key", key: "y" })).rejects.toThrow(NotWrittenError);
  await multiplexer.close(first.key);
  expect([await multiplexer.isGone(first.key), await multiplexer.isGone(second.key)]).toEqual([true, false]);

  process.kill((await scratch.tmux.serverPid())!, "SIGKILL");
  await waitFor("the server's end", () => multiplexer.isGone(second.key));
  await scratch.tmux.openWindow({ name: "theirs" });
  await expect.poll(() => tmux("list-clients", "-F", "#{client_control_mode}")).toBe("1");
});

test("the server survives a control client that is slow to leave, as after a crash on a busy machine", async () => {
  const { scratch, connect, tmux } = await privateServer();
  const pane = await scratch.tmux.openWindow();
  await connect();
  const pid = await tmux("list-clients", "-F", "#{client_pid}");
  process.kill(Number(pid), "SIGSTOP");
  try {
    await tmux("kill-session", "-t", await tmux("list-clients", "-F", "#{session_id}"));
    // tmux looks at subscriptions once a second.
    await tmux("run-shell", "sleep 2.5");
    expect(await pane.format("#{pane_id}")).toBe(pane.id);
  } finally {
    process.kill(Number(pid), "SIGCONT");
  }
});

test("a server behind another socket is not gone, unless its pid has passed to another process", async () => {
  const { connect } = await privateServer();
  await using other = await createScratch();
  const pane = await other.tmux.openWindow();
  const [pid, started] = (await pane.format("#{pid} #{start_time}")).split(" ").map(Number);
  const multiplexer = await connect();
  expect(await multiplexer.isGone(`tmux:${pid}:${started}:@0`)).toBe(false);
  const jump = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 3_600_000);
  const afterJump = await multiplexer.isGone(`tmux:${pid}:${started}:@0`).finally(() => jump.mockRestore());
  expect(afterJump).toBe(false);
  expect(await multiplexer.isGone(`tmux:${pid}:${started! - 86_400}:@0`)).toBe(true);
  expect(await multiplexer.isGone(`tmux:${pane.pid}:${started}:@0`)).toBe(true);
});

test("says in one line that tmux is missing or too old, or has nowhere to put its socket", async () => {
  const { scratch, connect } = await privateServer();
  await expect(connect({ PATH: scratch.home })).rejects.toThrow("tmux is not installed");
  await scratch.addScript("tmux", `[ "$1" = -V ] && echo "tmux 3.1c"`);
  await expect(connect()).rejects.toThrow("needs tmux 3.2 or newer, not tmux 3.1c");
  await scratch.addScript("tmux", `[ "$1" = -V ] && echo "tmux 3.4"`);
  await expect(connect({ TMUX_TMPDIR: join(scratch.root, "missing") })).rejects.toThrow("TMUX_TMPDIR");
});

test("as a systemd service, starts the server in a scope of its own", async () => {
  const { scratch, connect } = await privateServer();
  const record = join(scratch.root, "scope");
  await scratch.addScript("systemd-run", `echo "$1 $2" > ${quote(record)}; shift 4; exec "$@"`);
  await connect({ INVOCATION_ID: "1" });
  expect(await readFile(record, "utf8")).toBe("--user --scope\n");
});
