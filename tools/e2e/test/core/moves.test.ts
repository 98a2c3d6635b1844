import { randomUUID } from "node:crypto";
import { installStandIn, waitFor } from "@ccgram/agent-lab";
import { afterEach, beforeEach, expect, test } from "vitest";
import { reply, startHost } from "./host.js";

type Host = Awaited<ReturnType<typeof startHost>>;
type Agent = Awaited<ReturnType<Host["agent"]>>;

let host: Host;
beforeEach(async () => void (host = await startHost()));
afterEach(() => host.scratch.close());

const SENT = { result: { outcome: "sent" } };
const tmux = (...args: string[]) => host.scratch.tmux.run(...args);
const join = (from: string, to: string) => tmux("join-pane", "-d", "-s", from, "-t", to);
const breakOut = (pane: string) => tmux("break-pane", "-d", "-s", pane, "-t", "ccgram:");
const split = async (pane: string, ...command: string[]) =>
  (await tmux("split-window", "-d", "-P", "-F", "#{pane_id}", "-t", pane, ...command)).trim();
const panes = async () => (await tmux("list-panes", "-a", "-F", "#{pane_id}")).split("\n");
const windowName = async (pane: string) => (await tmux("display", "-p", "-t", pane, "#W")).trim();
const sessions = () => host.core.list({ refresh: true });
const adopted = async () => (await sessions()).filter(({ scope }) => scope === "adopted");
const rename = (agent: Agent, title: string) => agent.act({ kind: "session.rename", data: { title } });

const MOVES: Record<string, (a: string, b: string) => Promise<unknown>> = {
  "break-pane": (a) => split(a).then(() => breakOut(a)),
  "swap-pane": (a, b) => tmux("swap-pane", "-d", "-s", a, "-t", b),
  "join-pane": join,
  "join-pane and break-pane": (a, b) =>
    join(a, b)
      .then(sessions)
      .then(() => breakOut(b)),
  "move-pane to a shell in another tmux session": async (a) => {
    await tmux("new-session", "-d", "-s", "elsewhere");
    await tmux("move-pane", "-d", "-s", a, "-t", "elsewhere:");
  },
};

async function expectBothCarryOn(move: (a: string, b: string) => Promise<unknown>) {
  const agents = { a: await host.agent("a"), b: await host.agent("b") };
  const feeds = { a: await host.reader(agents.a.id), b: await host.reader(agents.b.id) };
  const before = (await adopted()).map(({ id, title }) => ({ id, title }));
  for (const name of ["a", "b"] as const) {
    agents[name].write(reply(`${name} before`));
    await waitFor("the transcript", async () => (await agents[name].session()).conversation);
  }
  await move(agents.a.pane.id, agents.b.pane.id);

  for (const name of ["a", "b"] as const) {
    const agent = agents[name];
    agent.write(reply(`${name} after`));
    expect(await agent.act({ kind: "message.send", data: { text: `for ${name}` } })).toMatchObject(SENT);
    await expect.poll(agent.typed).toBe(`for ${name}\n`);
    await expect.poll(feeds[name]).toEqual([`${name} before`, `${name} after`]);
  }
  const after = await adopted();
  expect(after).toHaveLength(2);
  expect(after).toEqual(expect.arrayContaining(before.map((each) => expect.objectContaining(each))));
}

test.each(Object.entries(MOVES))("each session keeps its own agent after %s", (_name, move) =>
  expectBothCarryOn(move),
);

test.each(["break-pane", "swap-pane", "join-pane"])("a %s while ccgram is down is followed too", (name) =>
  expectBothCarryOn((a, b) => host.restart(() => MOVES[name]!(a, b))),
);

test("two sessions in one window stay apart over a restart", () =>
  expectBothCarryOn((a, b) =>
    join(a, b)
      .then(sessions)
      .then(() => host.restart()),
  ));

test("a shell's session does not take the agent that joins its window, and follows its own pane", async () => {
  const agent = await host.agent("agent");
  const pane = await host.scratch.tmux.openWindow({ name: "shell" });
  const { id } = (await sessions()).find(({ title }) => title === "shell")!;
  await join(agent.pane.id, pane.id);
  // This looks at each session without a listing.
  await host.core.diagnostics();
  expect((await adopted()).map((session) => session.id)).toEqual([agent.id]);

  await breakOut(pane.id);
  await sessions();
  expect(await host.core.get(id)).toMatchObject({ title: "shell", provider: "shell", panes: [{}] });
});

test("a shell's session goes on in the next pane when its own closes", async () => {
  const pane = await host.scratch.tmux.openWindow({ name: "shell" });
  const { id } = (await sessions()).find(({ title }) => title === "shell")!;
  await split(pane.id);
  await tmux("kill-pane", "-t", pane.id);
  await expect.poll(sessions).toMatchObject([{ id, status: { state: "idle" } }]);
});

test.each(["newcomer", "resident"] as const)(
  "closing the %s of a shared window spares the other",
  async (who) => {
    const [newcomer, resident] = [await host.agent("newcomer"), await host.agent("resident")];
    const sibling = await split(resident.pane.id);
    await join(newcomer.pane.id, resident.pane.id);
    const [closed, spared] = who === "newcomer" ? [newcomer, resident] : [resident, newcomer];

    expect(await closed.act({ kind: "session.close", data: {} })).toMatchObject(SENT);
    expect(await closed.session()).toMatchObject({ status: { state: "dead" } });
    expect(await panes()).not.toContain(closed.pane.id);
    expect((await panes()).includes(sibling)).toBe(who === "newcomer");
    expect(await sessions()).toMatchObject([
      { id: spared.id, capabilities: expect.arrayContaining(["message.send", "terminal.split"]) },
    ]);
  },
);

test("a name belongs to one session of a shared window, and to the window once that is its own", async () => {
  const [a, b] = [await host.agent("a"), await host.agent("b")];
  const names = async () => {
    await sessions();
    return [(await a.session()).title, (await b.session()).title, await windowName(b.pane.id)];
  };
  await join(a.pane.id, b.pane.id);
  expect(await rename(a, "a2")).toMatchObject(SENT);
  expect(await names()).toEqual(["a2", "b", "b"]);
  await rename(b, "b2");
  expect(await names()).toEqual(["a2", "b2", "b2"]);

  await breakOut(b.pane.id);
  expect((await names()).slice(0, 2)).toEqual(["a2", "b2"]);
  await rename(a, await windowName(a.pane.id));
  expect((await a.session()).title).toBe("b2");
  await tmux("rename-window", "-t", b.pane.id, "b3");
  expect(await names()).toEqual(["b2", "b3", "b3"]);
});

test("each dialog of a shared window is one session's request, and an open one outlives the move", async () => {
  const standIns = await installStandIn(host.scratch);
  const resident = await host.agent("resident");
  const newcomer = await standIns.launch({ name: "newcomer" });
  await newcomer.asks("make first");
  const { id, bindingVersion, openRequests } = await waitFor("the request", async () =>
    (await sessions()).find((session) => session.conversation && session.openRequests.length > 0),
  );
  const requests = async (sessionId: string) => (await host.core.get(sessionId))!.openRequests;

  // Side by side, the panes keep the rows that a dialog needs.
  await tmux("resize-window", "-t", resident.pane.id, "-x", "480", "-y", "48");
  await tmux("join-pane", "-d", "-h", "-s", newcomer.pane.id, "-t", resident.pane.id);
  await split(resident.pane.id, "-h", "-c", host.scratch.project, "stand-in");
  const sibling = await standIns.next();
  await sibling.asks("make second");
  await expect
    .poll(() => requests(resident.id))
    .toMatchObject([{ title: expect.stringContaining("make second") }]);
  expect(await requests(id)).toMatchObject([{ id: openRequests[0]!.id }]);

  const data = { keys: ["1"], requestId: openRequests[0]!.id };
  expect(
    await host.core.act(id, { id: randomUUID(), bindingVersion, kind: "terminal.key", data }),
  ).toMatchObject(SENT);
  await expect.poll(() => newcomer.decisions()).toEqual(["yes"]);
  await newcomer.asks("make third");
  await expect.poll(() => requests(id)).toMatchObject([{ title: expect.stringContaining("make third") }]);
  expect([sibling.input(), await resident.typed()]).toEqual(["", ""]);
});

test("a pane of a later server is not followed for having the same id", async () => {
  const old = await host.agent("old");
  await host.restart(async () => {
    await tmux("kill-server");
    await waitFor("the server's end", async () => !(await host.scratch.tmux.serverPid()));
    await host.scratch.tmux.openWindow({ name: "_keep" });
    while (!(await panes()).includes(old.pane.id)) await split("ccgram:");
  });
  await sessions();
  expect(await old.session()).toMatchObject({ status: { state: "dead" } });
});
