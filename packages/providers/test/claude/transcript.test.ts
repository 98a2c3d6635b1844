import { expect, test } from "vitest";
import { agentNamed, readEach, records, told } from "../captured.js";

const { transcript } = agentNamed("claude");
const lines = records("claude/transcript");
const story = told(transcript, lines);
const entries = readEach(transcript, lines).flat();

/** From a prompt up to the next one. */
function turn(prompt: string) {
  const start = story.findIndex((line) => line.startsWith(`user: ${prompt}`));
  return story.slice(
    start + 1,
    story.findIndex((line, index) => index > start && line.startsWith("user: ")),
  );
}
const user = (content: unknown, rest = {}) => ({ type: "user", message: { role: "user", content }, ...rest });

test("a reply comes once, after its thinking, and ends the turn", () => {
  expect(turn("Show me some formatting")).toEqual([
    "thinking: **Weighing options**\n\nThe short answer will do.",
    expect.stringMatching(/^answer: ## Summary/),
    "end: completed",
  ]);
  expect(entries).toContainEqual({
    type: "facts",
    facts: { model: "claude-opus-5-6", context: { usedTokens: 1240, limitTokens: null } },
  });
});

test("a denial, an interrupt and a failure each end their turn", () => {
  expect(turn("Make a file")).toEqual([
    "agent: I will create it.",
    "tool: Bash",
    "failed: Rejected by the user.",
    "notice: Interrupted.",
    "end: interrupted",
  ]);
  expect(turn("Long [[slow]]")).toEqual([
    expect.stringMatching(/^agent: Slow line 1/),
    "notice: Interrupted.",
    "end: interrupted",
  ]);
  expect(turn("Fail")).toEqual([expect.stringMatching(/^notice: API Error: 400/), "end: failed"]);
});

test("a prompt typed while busy appears once, whether it was taken during the turn or after it", () => {
  for (const prompt of ["typed while busy", "Again [[shell:touch third.txt; sleep 3]]"]) {
    expect(story.filter((line) => line === `user: ${prompt}`)).toHaveLength(1);
  }
});

test("a paste is shown without its wrapper", () => {
  expect(story.at(-1)).toMatch(/^user: first \w+\n\n {2}indented héllo 世界\nlast$/);
});

test("an edit's result carries the file's own lines, and a question's the answers", () => {
  const diff = {
    text: "@@ -1,3 +1,3 @@\n first line\n-hello world\n+hello there\n last line",
    added: 1,
    removed: 1,
  };
  expect(entries).toContainEqual(expect.objectContaining({ type: "tool_result", diff }));
  expect(turn("Both")).toContain(
    "result: Which colour should the button be? → Green\nWhich checks should run? → Lint, Unit",
  );
});

test("a background subagent runs until its notification, and says nothing in the chat", () => {
  const started = entries.find((entry) => entry.type === "subagent" && entry.running);
  expect(started).toMatchObject({ description: "Survey the project" });
  expect(entries).toContainEqual({ ...started, description: "", running: false });
  expect(story.join("\n")).not.toMatch(/Subagent report|task-notification/);
  expect(told(transcript, records("claude/subagent"))).toEqual([]);
});

test("the output of commands is a notice, and their markup is never shown", () => {
  expect(story).toEqual(
    expect.arrayContaining([
      "notice: $ echo from-the-shell",
      "notice: from-the-shell",
      "notice: Conversation compacted.",
    ]),
  );
  expect(story.join("\n")).not.toMatch(/<(command|local-command|bash)-|\x1b/);
  const skill =
    "<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>now</command-args>";
  expect(told(transcript, [user(skill), user("The skill's whole text", { isMeta: true })])).toEqual([
    "user: /ship now",
  ]);
});

test("only a person's words are a prompt, even when they look like markup", () => {
  const said = told(transcript, [
    user([
      { type: "text", text: "<ide_opened_file>a.ts</ide_opened_file>" },
      { type: "text", text: "Fix this" },
    ]),
    user('<teammate-message teammate_id="a">done</teammate-message>'),
    user("From another agent", { origin: { kind: "peer" } }),
    user("<bash-input> is which tag?", { origin: { kind: "human" } }),
    user("<div>is this valid?</div>"),
    user([{ type: "image", source: {} }]),
  ]);
  expect(said).toEqual([
    "user: Fix this",
    "user: <bash-input> is which tag?",
    "user: <div>is this valid?</div>",
    "user: [image]",
  ]);
});

test("the earlier TodoWrite tool sets the tasks", () => {
  const todos = ["done", "finished", "in-progress", "pending"].map((status) => ({ content: status, status }));
  const content = [{ type: "tool_use", id: "t1", name: "TodoWrite", input: { todos } }];
  expect(transcript.read({ type: "assistant", message: { content } }, null).entries.at(-1)).toMatchObject({
    facts: { tasks: [{ status: "done" }, { status: "done" }, { status: "running" }, { status: "open" }] },
  });
});

test("an approved plan's result is not the instruction that the model got", () => {
  expect(story).toContain("result: Plan approved.");
  expect(story.join("\n")).not.toContain("You can now start coding");
});
