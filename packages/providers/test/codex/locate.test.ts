import { afterEach, expect, test, vi } from "vitest";
import { agentNamed, paneContext, records, scratchHome } from "../captured.js";

const RULE = "─".repeat(60);
const ID = { a: "01a2d657-5fd0-7070-b30b-dcfd9840beed", b: "01a2d659-4771-7771-97d0-1b405732eb1b" };

const showing = (prompts: string[], draft = "Ask Codex to do anything") =>
  [
    "  >_ OpenAI Codex (v0.177.4)",
    ...prompts.map((text) => `\n› ${text}\n\n• Done.\n`),
    RULE,
    `› ${draft}`,
    RULE,
  ].join("\n");

async function setUp() {
  const { home, write } = await scratchHome();
  const today = new Date().toISOString().slice(0, 10).replaceAll("-", "/");
  async function thread(id: string, prompts: string[], meta = {}, day = today) {
    const path = await write(`.codex/sessions/${day}/rollout-2027-01-02T12-00-00-${id}.jsonl`, [
      {
        type: "session_meta",
        payload: { id, cwd: "/home/dev/project", originator: "codex-tui", source: "vscode", ...meta },
      },
      ...prompts.map((message) => ({ type: "event_msg", payload: { type: "user_message", message } })),
    ]);
    return { id, path };
  }
  const codex = agentNamed("codex", home);
  const locate = (screen: string, rest = {}) =>
    codex.locate(paneContext(["codex"], screen, { title: "project", ...rest }));
  return { codex, thread, locate, write };
}

afterEach(() => vi.useRealTimers());

test("text binds a pane only when no other pane and no other thread has it", async () => {
  const { thread, locate } = await setUp();
  const a = await thread(ID.a, ["hi"]);
  expect((await locate(showing(["hi"]), { rivals: [showing(["hi there"])] })).conversation).toEqual(a);
  expect(await locate(showing(["hi"]), { rivals: [showing(["hi"])] })).toMatchObject({
    conversation: null,
    unproved: expect.any(String),
  });
  expect((await locate(showing(["hi"]), { isClaimed: () => true })).conversation).toBeNull();
  expect((await locate(showing([], "hi"))).conversation).toBeNull();

  await thread(ID.b, ["hi"]);
  expect((await locate(showing(["hi"]))).conversation).toBeNull();
  const b = await thread(ID.b, ["hi", "fix the build"]);
  expect((await locate(showing(["hi", "fix the build"]))).conversation).toEqual(b);
});

test.each([
  { source: "exec", originator: "codex_exec" },
  { source: { subagent: {} } },
  { thread_source: "subagent" },
  { originator: "codex_vscode" },
  { cwd: "/home/dev/elsewhere" },
])("a thread with %j is never a pane's", async (meta) => {
  const { thread, locate } = await setUp();
  await thread(ID.a, ["fix the build"], meta);
  expect((await locate(showing(["fix the build"]))).conversation).toBeNull();
});

test("after /clear the same words bind the new thread", async () => {
  const { thread, locate } = await setUp();
  const current = await thread(ID.a, ["hi"]);
  await locate(showing([]), { current });
  const next = await thread(ID.b, ["hi"]);
  expect((await locate(showing(["hi"]), { current })).conversation).toEqual(next);
});

test("a thread resumed from an earlier month is found, by text or by the title", async () => {
  const { thread, locate } = await setUp();
  const old = await thread(ID.a, ["fix the build"], {}, "2020/01/01");
  expect((await locate(showing(["fix the build"]))).conversation).toEqual(old);
  const title = `⠙ ${ID.a.slice(0, 29)}... | project`;
  expect(await locate("", { title, hooked: { id: ID.b, path: "/before-clear" } })).toEqual({
    conversation: old,
    state: "working",
  });
});

test("a backend's word counts only for a thread that the daemon does not run", async () => {
  const { thread, locate } = await setUp();
  await thread(ID.a, ["one"]);
  const own = await thread(ID.b, ["two"], { source: "cli" });
  expect((await locate(showing([]), { native: { kind: "id", value: ID.a } })).conversation).toBeNull();
  expect((await locate(showing([]), { native: { kind: "id", value: ID.b } })).conversation).toEqual(own);
});

test("an idle pane costs no capture", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const { codex, thread } = await setUp();
  const screen = vi.fn(async () => showing(["hi"]));
  const context = paneContext(["codex"], "", {
    title: "project",
    current: await thread(ID.a, ["hi"]),
    screen,
  });
  await codex.locate(context);
  vi.advanceTimersByTime(5000);
  await codex.locate(context);
  screen.mockClear();
  expect(await codex.locate(context)).toMatchObject({ conversation: context.current, state: "idle" });
  expect(screen).not.toHaveBeenCalled();
});

test.each([
  ["[ . ] Action Required | project", "  Press enter to confirm", "blocked"],
  ["[ ! ] Action Required | project", showing([]), "working"],
  ["Scripted title | project", "", "idle"],
  ["a host name", "", null],
])("the title %s", async (title, screen, state) => {
  expect((await (await setUp()).locate(screen, { title })).state).toBe(state);
});

test("a subagent's hooks name no conversation", () => {
  const hooks = records("codex/hooks") as { agent_id?: string }[];
  const read = (hook: unknown) => agentNamed("codex").hooks?.read(hook);
  expect(hooks.filter((hook) => hook.agent_id).map(read)).toEqual([null, null, null, null]);
});

test.each([
  ["codex -m exec", true],
  ["node /usr/lib/node_modules/@openai/codex/bin/codex.js resume --last", true],
  ["codex exec hello", false],
  ["codex -c a=b e hello", false],
  [
    "/home/dev/.codex/packages/app-server-daemon/releases/1/bin/codex app-server --listen unix:// --managed-daemon",
    false,
  ],
  ["codex-code-mode-host --listen grpc+stdio://", false],
])("%s is the chat screen: %s", (line, expected) => {
  const codex = agentNamed("codex");
  expect([codex.matches(line.split(" ")), codex.isOwnChild?.(line.split(" "))]).toEqual([expected, expected]);
});

test("past conversations leave out one-off runs, and skills stand beside the commands", async () => {
  const { codex, thread, write } = await setUp();
  await thread(ID.a, ["fix the build"]);
  await thread(ID.b, ["a one-off"], { source: "exec" });
  expect(await codex.pastConversations({ limit: 5 })).toMatchObject([
    { id: ID.a, summary: "fix the build", directory: "/home/dev/project" },
  ]);
  await write(".codex/skills/deploy/SKILL.md", "---\ndescription: Ship it\n---\n");
  expect(await codex.commands("/nonexistent")).toContainEqual({
    name: "deploy",
    description: "Ship it",
    source: "skill",
    picker: false,
  });
  expect(codex.input.recordedText?.({ text: "/deploy now", literal: false })).toBe("$deploy now");
});
