import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { installStandIn } from "@ccgram/agent-lab";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startHost } from "./host.js";

let host: Awaited<ReturnType<typeof startHost>>;
beforeAll(async () => {
  host = await startHost();
});
afterAll(() => host.scratch.close());

const send = (text: string) => ({ kind: "message.send", data: { text } }) as const;
const SENT = { type: "result", result: { outcome: "sent" } };
const refused = (code: string) => ({ type: "refused", error: { code } });

test("a second core on the same folder, or on the same server, is refused by name", async () => {
  await expect(host.open()).rejects.toThrow(/already running on .*\.host/);
  await expect(host.open(join(host.scratch.home, "other"))).rejects.toThrow(
    /already running on this tmux server/,
  );
});

test("an action id types once: in a race, after a restart, and never for something else", async () => {
  const agent = await host.agent("once");
  const action = {
    id: randomUUID(),
    bindingVersion: (await agent.session()).bindingVersion,
    ...send("hello \x1b[201~\x03there"),
  };
  const receipts = await Promise.all([
    host.core.act(agent.id, action),
    host.core.act(agent.id, { ...action, id: action.id.toUpperCase() }),
  ]);
  expect(receipts).toMatchObject([SENT, SENT]);
  await host.restart();
  expect(await host.core.act(agent.id, action)).toMatchObject(SENT);
  expect(await host.core.act(agent.id, { ...action, ...send("other") })).toMatchObject(
    refused("invalid_request"),
  );
  expect(await host.core.act(agent.id, { ...action, id: randomUUID(), bindingVersion: 99 })).toMatchObject(
    refused("binding_conflict"),
  );
  expect(await agent.act(send("last"))).toMatchObject(SENT);
  await expect.poll(agent.typed).toBe("hello [201~there\nlast\n");
});

test("input goes to the agent's pane whatever has focus, and never to what is left when that pane closes", async () => {
  const agent = await host.agent("pinned");
  await host.scratch.tmux.run("split-window", "-t", agent.pane.id);
  expect(await agent.act(send("to the agent"))).toMatchObject(SENT);
  await expect.poll(agent.typed).toBe("to the agent\n");
  expect((await agent.session()).panes).toMatchObject([
    { id: "p0", active: true, focused: false },
    { active: false, focused: true },
  ]);

  await host.scratch.tmux.run("kill-pane", "-t", agent.pane.id);
  expect(await agent.act(send("touch ~/ran"))).toMatchObject(refused("not_found"));
  await expect
    .poll(async () => (await host.core.list()).find(({ title }) => title === "pinned")?.scope)
    .toBe("available");
});

test("chat text is refused while the agent is suspended, which is not its end, and once it has left", async () => {
  const agent = await host.agent("left");
  await agent.pane.keys("C-z");
  await agent.pane.waitFor("Stopped");
  expect(await agent.act(send("touch ~/ran"))).toMatchObject({ type: "refused" });
  expect(await agent.act(send("touch ~/ran"))).toMatchObject(refused("unsupported_action"));
  expect(await agent.act({ kind: "shell.run", data: { command: "touch ~/ran" } })).toMatchObject(
    refused("unsupported_action"),
  );
  expect(await agent.session()).toMatchObject({
    provider: "claude",
    status: { state: "unknown", detail: expect.stringContaining("suspended") },
    formerAgent: null,
    shell: null,
    hold: { reason: "no_agent" },
    capabilities: expect.not.arrayContaining(["session.resume"]),
  });
  expect(await agent.pane.screen()).not.toContain("touch");

  await agent.pane.type("fg");
  await expect.poll(async () => (await agent.session()).hold).toBeNull();
  const read = await host.reader(agent.id);
  expect(await read()).not.toContain("<agent ended>");

  await agent.pane.keys("C-z");
  await expect.poll(async () => (await agent.session()).status.state).toBe("unknown");
  await agent.pane.type("kill -9 %1; wait");
  await expect.poll(read).toContain("<agent ended>");
  expect(await agent.session()).toMatchObject({
    status: { state: "done" },
    formerAgent: { provider: "claude" },
  });
  expect(await agent.act(send("touch ~/ran"))).toMatchObject(refused("unsupported_action"));
});

test("a dialog that another program shows is not taken for Claude's", async () => {
  const { scratch, core } = host;
  const agent = await (await installStandIn(scratch)).launch({ name: "original" });
  await agent.asks("rm -r build");
  await agent.pane.waitFor("Do you want to proceed?");
  const copy = await scratch.write("dialog.txt", (await agent.pane.screen()).trimEnd());
  const pager = await scratch.tmux.openWindow({ name: "copy", command: `clear; cat ${copy} -` });
  await pager.waitFor("Do you want to proceed?");

  const requestsOf = async (name: string) =>
    (await core.list({ refresh: true })).find(({ title }) => title === name)?.openRequests;
  await expect.poll(() => requestsOf("original")).toHaveLength(1);
  expect(await requestsOf("copy")).toEqual([]);
});

test("a shell that ccgram starts runs a command, and a repeated start makes no twin", async () => {
  const start = { id: randomUUID(), provider: "shell", directory: "~/project", title: "sh" };
  const [{ id }, twin] = await Promise.all([host.core.create(start), host.core.create(start)]);
  expect(twin.id).toBe(id);
  expect(
    (await host.core.list({ refresh: true })).filter(({ title }) => title.startsWith("sh")),
  ).toHaveLength(1);

  await expect.poll(async () => (await host.core.get(id))?.capabilities).toContain("shell.run");
  const action = {
    id: randomUUID(),
    bindingVersion: (await host.core.get(id))!.bindingVersion,
    kind: "shell.run",
    data: { command: "echo hi; false" },
  } as const;
  expect(await host.core.act(id, action)).toMatchObject(SENT);
  const cursor = await host.core.openFeed(id, "start");
  await expect
    .poll(async () => (await host.core.readFeed(id, cursor)).items)
    .toMatchObject([{ type: "shell", output: "hi", exitCode: 1, actionId: action.id }]);
});

test("a prompt that leaves the screen unchanged counts as sent once the transcript shows it", async () => {
  const agent = await host.agent("silent");
  // An input box that never changes, on a terminal that echoes nothing.
  const rule = "─".repeat(60);
  const box = `\x1b[2J\x1b[H${rule}\r\n❯ \r\n${rule}\r\n  ⏸ manual mode on · ? for shortcuts`;
  const script = 'stty -echo <"$1" && printf %s "$2" >"$1"';
  await host.scratch.run("sh", ["-c", script, "sh", await agent.pane.format("#{pane_tty}"), box]);
  await agent.pane.waitFor("manual mode");

  const receipt = agent.act(send("Go on."));
  await expect.poll(agent.typed).toBe("Go on.\n");
  const record = {
    type: "user",
    uuid: "u1",
    timestamp: new Date().toISOString(),
    message: { content: "Go on." },
  };
  agent.write(`${JSON.stringify(record)}\n`);
  expect(await receipt).toMatchObject(SENT);
});
