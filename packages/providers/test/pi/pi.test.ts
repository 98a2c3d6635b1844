import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  agentNamed,
  evidenceOf,
  NO_EVIDENCE,
  paneContext,
  readEach,
  records,
  scratchHome,
  screenOf,
  screens,
  told,
  WIDTHS,
} from "../captured.js";

const pi = agentNamed("pi");
const lines = records("pi/transcript");
const said = (message: object) => ({ type: "message", id: "m", message });

describe("the transcript", () => {
  const story = told(pi.transcript, lines);
  const after = (prompt: string, count: number) =>
    story.slice(story.indexOf(`user: ${prompt}`) + 1).slice(0, count);

  test("tells calls, results and how each turn ended", () => {
    expect(after("Gate [[shell:touch gate3.txt]]", 4)).toEqual([
      "tool: bash",
      "failed: Denied by the user",
      "answer: Done.",
      "end: completed",
    ]);
    expect(after("Fail [[error]]", 2)).toEqual([expect.stringMatching(/^notice: 400/), "end: failed"]);
    expect(after("Long [[slow]]", 3)).toEqual([
      expect.stringMatching(/^agent: Slow line 1/),
      "notice: Interrupted.",
      "end: interrupted",
    ]);
    expect(story.slice(-5, -3)).toEqual([
      "notice: $ echo from-the-shell\nfrom-the-shell",
      "notice: Conversation compacted.",
    ]);
  });

  test("carries an edit's diff", () => {
    const diff = {
      text: "@@ -1,3 +1,3 @@\n first line\n-hello world\n+hello there\n last line",
      added: 1,
      removed: 1,
    };
    expect(readEach(pi.transcript, lines).flat()).toContainEqual(
      expect.objectContaining({ type: "tool_result", diff }),
    );
  });

  test("shows a skill by its name, and nothing that an extension hides", () => {
    const skill = said({
      role: "user",
      content: '<skill name="ship" location="/s">\nIts text\n</skill>\n\nnow',
    });
    const hidden = { type: "custom_message", content: "Context", display: false };
    expect(told(pi.transcript, [skill, hidden])).toEqual(["user: /skill:ship now"]);
  });
});

describe.each(WIDTHS)("the screen at %i columns", (width) => {
  const captured = screens("pi");
  const read = (name: string, evidence = NO_EVIDENCE) =>
    pi.readScreen(screenOf(captured[`${name}-${width}`] ?? ""), evidence);

  test("shows the editor's state", () => {
    expect(read("idle")).toMatchObject({ state: "idle", draft: "", dialog: null });
    expect(read("draft")).toMatchObject({ state: "idle", draft: "half typed\nand more", dialog: null });
    expect(read("working")).toMatchObject({ state: "working", detail: "Working", draft: "" });
    expect(read("picker")).toMatchObject({ draft: null, dialog: { kind: "prompt", options: [] } });
  });

  test("shows an extension's confirmation as a permission, with its command", () => {
    const command = "touch made.txt && echo created";
    const call = said({
      role: "assistant",
      content: [{ type: "toolCall", id: "t", name: "bash", arguments: { command } }],
    });
    expect(read("confirm", evidenceOf(pi.transcript, [call])).dialog).toMatchObject({
      kind: "permission",
      question: "Allow bash?",
      body: { format: "command", text: command },
      options: [
        { label: "Yes", kind: "allow_once" },
        { label: "No", kind: "reject_once" },
      ],
    });
  });
});

test("a report that a killed Pi left behind is not believed", async () => {
  const { home, write } = await scratchHome();
  const report = { id: "one", path: "/one.jsonl", state: "working", listening: true, compacting: false };
  const processes = [{ pid: 100, argv: ["pi"], startedAtMs: Date.now() - 60_000 }];
  const locate = () => agentNamed("pi", home).locate(paneContext(["pi"], "", { processes }));
  await write("pi/100.json", JSON.stringify({ ...report, startedAt: Date.now() }));
  expect(await locate()).toMatchObject({ conversation: { id: "one" }, state: "working" });
  await write("pi/100.json", JSON.stringify({ ...report, startedAt: 1000 }));
  expect(await locate()).toMatchObject({ conversation: null, state: null });
});

test("someone else's ccgram.js is neither overwritten nor removed", async () => {
  const { home, write } = await scratchHome();
  const file = await write("mine/extensions/ccgram.js", "// Mine");
  const hooks = agentNamed("pi", home, { PI_CODING_AGENT_DIR: "~/mine" }).hooks!;
  await expect(hooks.install("")).rejects.toThrow("is not ccgram's extension");
  await hooks.uninstall();
  expect(await readFile(file, "utf8")).toBe("// Mine");
});

test("skills, templates and the commands of extensions are found, and past conversations by name", async () => {
  const { home, write } = await scratchHome();
  await write(".agents/skills/ship/SKILL.md", "---\ndescription: Ships\n---\n");
  await write("project/.pi/prompts/review.md", "Review this");
  await write(
    ".pi/agent/extensions/tool/index.ts",
    "pi.registerCommand('colour', {\n description: \"Pick one\", handler })",
  );
  await write(".pi/agent/sessions/--home-dev-project--/2027_a.jsonl", lines);
  const agent = agentNamed("pi", home);
  const found = (await agent.commands(join(home, "project"))).filter(({ source }) => source !== "builtin");
  expect(found.map(({ name, description }) => `${name}: ${description}`)).toEqual([
    "skill:ship: Ships",
    "review: Review this",
    "colour: Pick one",
  ]);
  expect(await agent.pastConversations({ directory: "/home/dev/project", limit: 5 })).toMatchObject([
    { summary: "demo" },
  ]);
});

test("nothing is typed into the editor that a Pi left on the screen when it quit", () => {
  const { "left-behind": named = "", "idle-100": idle = "" } = screens("pi");
  const afterShellLine = { ...screenOf(`${idle}$ pi\n`), cursor: { x: 0, y: idle.split("\n").length } };
  for (const screen of [screenOf(named), afterShellLine]) {
    const view = { ...pi.readScreen(screen, NO_EVIDENCE), state: "idle" as const, screen };
    expect(pi.input.hold(view, [])).toBe("starting");
  }
});
