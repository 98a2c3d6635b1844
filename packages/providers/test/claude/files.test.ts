import { utimes } from "node:fs/promises";
import { join } from "node:path";
import type { LocateContext } from "@ccgram/session-core/ports";
import { expect, test } from "vitest";
import { agentNamed, paneContext, records, scratchHome, screenOf } from "../captured.js";

const PROJECT = ".claude/projects/-home-dev-project";
const processes = [{ pid: 100, argv: ["claude"], startedAtMs: Date.now() - 60_000 }];
const pidFile = (fields = {}) =>
  JSON.stringify({
    sessionId: "one",
    cwd: "/home/dev/project",
    status: "busy",
    startedAt: Date.now(),
    ...fields,
  });
const prompt = (content: string, cwd = "/home/dev/project") => ({ type: "user", cwd, message: { content } });

async function scratch() {
  const { home, write } = await scratchHome();
  const claude = agentNamed("claude", home);
  const locate = (rest: Partial<LocateContext> = {}, screen = "") =>
    claude.locate(paneContext(["claude"], screen, { processes, ...rest }));
  return { home, write, claude, locate };
}

test("the pid file names the conversation before its transcript exists, whatever a hook said", async () => {
  const { home, write, locate } = await scratch();
  const file = await write(".claude/sessions/100.json", pidFile());
  expect(await locate({ hooked: { id: "cleared", path: "/cleared.jsonl" } })).toMatchObject({
    conversation: { id: "one", path: join(home, PROJECT, "one.jsonl") },
    state: "working",
    watch: expect.arrayContaining([file]),
  });
});

test("a conversation that was resumed from another folder is found, in the agent's own config folder", async () => {
  const { home, write, locate } = await scratch();
  await write("work/sessions/100.json", pidFile({ status: "waiting" }));
  const path = await write("work/projects/-elsewhere/one.jsonl", []);
  const variable = (name: string) => (name === "CLAUDE_CONFIG_DIR" ? join(home, "work") : undefined);
  expect(await locate({ variable })).toMatchObject({ conversation: { path }, state: "blocked" });
});

test.each([
  ["left by a killed process", pidFile({ startedAt: 1000 })],
  ["half written", '{"sessionId":"on'],
  ["naming a path", pidFile({ sessionId: "../../other" })],
])("a pid file that is %s proves nothing", async (_, text) => {
  const { write, locate } = await scratch();
  await write(".claude/sessions/100.json", text);
  expect(await locate({}, "● Hello.")).toMatchObject({
    conversation: null,
    unproved: expect.stringContaining("hook --install"),
  });
  const hooked = { id: "two", path: "/two.jsonl" };
  expect(await locate({ hooked })).toMatchObject({ conversation: hooked, state: null });
});

test("on a screen that is not recognised, a new Claude takes a prompt only once its pid file says idle", async () => {
  const { write, claude, locate } = await scratch();
  const young = [{ pid: 100, argv: ["claude"], startedAtMs: Date.now() + 600_000 }];
  const view = {
    state: "idle" as const,
    detail: null,
    dialog: null,
    draft: null,
    facts: {},
    screen: screenOf(""),
  };
  for (const [status, hold] of [
    [undefined, "starting"],
    ["idle", null],
  ]) {
    await write(".claude/sessions/100.json", pidFile({ status }));
    await locate();
    expect(claude.input.hold(view, young)).toBe(hold);
  }
});

test("tasks come from the task files in their order, and Remote Control's link from the pid file", async () => {
  const { write, locate } = await scratch();
  await write(".claude/sessions/100.json", pidFile({ bridgeSessionId: "session_01" }));
  await write(
    ".claude/tasks/one/10.json",
    JSON.stringify({ id: "10", subject: "Ship", status: "pending", blockedBy: ["2"] }),
  );
  await write(
    ".claude/tasks/one/2.json",
    JSON.stringify({ id: "2", subject: "Test", status: "in_progress", owner: "lead" }),
  );
  await write(".claude/tasks/one/3.json", "{");
  expect((await locate()).facts).toEqual({
    remoteControlUrl: "https://claude.ai/code/session_01",
    tasks: [
      { id: "2", title: "Test", status: "running", owner: "lead", blockedBy: [] },
      { id: "10", title: "Ship", status: "open", owner: null, blockedBy: ["2"] },
    ],
  });
});

test("hooks announce a dialog once, and those that outlive a conversation say nothing", async () => {
  const { claude } = await scratch();
  const readings = records("claude/hooks").map((payload) => {
    const { hook_event_name: event, source } = payload as Record<string, string>;
    const reading = claude.hooks?.read(payload);
    return [
      [event, source].join(" ").trim(),
      reading && (reading.asks?.name ?? reading.state ?? "conversation"),
    ];
  });
  expect(Object.fromEntries(readings)).toEqual({
    "SessionStart startup": "idle",
    "SessionStart clear": "idle",
    "SessionStart resume": "idle",
    "SessionStart compact": "conversation",
    UserPromptSubmit: "working",
    PermissionRequest: "Bash",
    Notification: null,
    Stop: "idle",
    StopFailure: "idle",
    SessionEnd: null,
  });
});

test("past conversations are listed newest first, by their title or first prompt", async () => {
  const { write, claude } = await scratch();
  await utimes(await write(`${PROJECT}/old.jsonl`, [prompt("First\nwords")]), 1, 1);
  await utimes(
    await write(`${PROJECT}/titled.jsonl`, [prompt("x"), { type: "ai-title", aiTitle: "A title" }]),
    2,
    2,
  );
  await write(`${PROJECT}/empty.jsonl`, [prompt("<command-name>/clear</command-name>")]);
  await write(`${PROJECT}/namesake.jsonl`, [prompt("Elsewhere", "/home/dev-project")]);
  const summaries = async (query: { directory?: string; limit: number }) =>
    (await claude.pastConversations(query)).map(({ id, summary }) => `${id}: ${summary}`);
  expect(await summaries({ directory: "/home/dev/project", limit: 5 })).toEqual([
    "titled: A title",
    "old: First words",
  ]);
  expect(await summaries({ limit: 2 })).toEqual(["namesake: Elsewhere", "titled: A title"]);
});

test("skills and commands are found for the user and the project, however they were saved", async () => {
  const { home, write, claude } = await scratch();
  await write(
    ".claude/skills/ship/SKILL.md",
    "\ufeff---\r\nname: ship\r\ndescription: >\r\n  Ships\r\n  it\r\n---\r\nBody",
  );
  await write(".claude/skills/quiet/SKILL.md", "---\nuser-invocable: false\n---\n");
  await write(".claude/skills/loose/SKILL.md", "---\ndescription: Use when: it is late\n---\nLoose body");
  await write(".claude/skills/mac/SKILL.md", "---\rname: mac\rdescription: Bare returns\r---\rBody");
  await write(".claude/skills/pasted/SKILL.md", "---\u00a0\ndescription:\u00a0From\u202fa page\n---\nBody");
  await write(".claude/commands/clear.md", "Shadows a built-in");
  await write("project/.claude/commands/spec/work.md", "# Work on the spec\n");
  const found = (await claude.commands(join(home, "project"))).filter(({ source }) => source !== "builtin");
  expect(found.map(({ name, description }) => `${name}: ${description}`)).toEqual([
    "loose: Loose body",
    "mac: Bare returns",
    "pasted: From a page",
    "ship: Ships it",
    "spec:work: Work on the spec",
  ]);
});
