import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { capturesOf, evidenceOf, NO_EVIDENCE, records, screenOf, tornScreens, WIDTHS } from "../captured.js";

const { agent: gemini, captured, read } = capturesOf("gemini");
const calling = (name: string, args: object) =>
  evidenceOf(gemini.transcript, [
    { id: "m", type: "gemini", content: "", toolCalls: [{ id: "c", name, args, status: "scheduled" }] },
  ]);

/** The evidence at the last moment when the captured conversation waited on a call like this. */
function waitingOn(pattern: RegExp) {
  const lines = records("gemini/transcript");
  const at = lines.findLastIndex(
    (line) => pattern.test(JSON.stringify(line)) && JSON.stringify(line).includes('"scheduled"'),
  );
  return evidenceOf(gemini.transcript, lines.slice(0, at + 1));
}

const COMMAND =
  'touch a-rather-long-file-name.txt && echo "created the file with a long name" && echo again and again';

describe.each(WIDTHS)("at %i columns", (width) => {
  test("tells idle, work and a draft apart", () => {
    expect(read(`idle-${width}`)).toEqual({
      state: "idle",
      detail: null,
      dialog: null,
      draft: "",
      facts: { mode: "Def" },
    });
    expect(read(`working-${width}`)).toMatchObject({ state: "working", detail: "Thinking...", draft: "" });
    expect(read(`draft-${width}`).draft).toMatch(/^half typed[^]*\nsecond line$/);
  });

  test("reads a command's permission", () => {
    const { dialog } = read(`permission-shell-${width}`, calling("run_shell_command", { command: COMMAND }));
    expect(dialog).toMatchObject({
      kind: "permission",
      question: "Allow execution of [Shell]?",
      body: { format: "command", text: COMMAND },
    });
    expect(dialog?.options.map(({ label, kind }) => [label, kind])).toEqual([
      ["Allow once", "allow_once"],
      ["Allow for this session", "allow_always"],
      ["No, suggest changes", "reject_once"],
    ]);
  });

  test("reads an edit, with the hook's diff unless that is of another edit", () => {
    const asks = records("gemini/hooks")
      .map((hook) => gemini.hooks?.read(hook)?.asks)
      .find((found) => found?.name === "replace")!;
    const { dialog } = read(`permission-edit-${width}`, { ...NO_EVIDENCE, asks });
    expect(dialog).toMatchObject({
      body: { format: "diff", path: "/home/dev/project/hello.txt" },
      tool: asks,
    });
    expect(dialog?.options.map(({ id }) => id)).toEqual(["1", "2", "4"]);
    const other = calling("replace", {
      file_path: "hello.txt",
      old_string: "hello world",
      new_string: "goodbye",
    });
    expect(read(`permission-edit-${width}`, other).dialog).toMatchObject({
      tool: null,
      body: { text: expect.stringContaining("+ hello there") },
    });
  });

  test("reads a plan with its Markdown", () => {
    expect(read(`plan-${width}`, waitingOn(/exit_plan_mode/)).dialog).toMatchObject({
      kind: "plan",
      freeText: true,
      body: { text: "# Greeting plan\n\n1. Change the greeting.\n2. Run the tests." },
      options: [
        { label: "Yes, automatically accept edits", kind: "allow_always" },
        { label: "Yes, manually accept edits", kind: "allow_once" },
      ],
    });
  });

  test("reads each of several questions", () => {
    const evidence = waitingOn(/ask_user/);
    expect(read(`question-1-${width}`, evidence).dialog).toMatchObject({
      multiSelect: false,
      step: { index: 1, count: 2 },
    });
    expect(read(`question-2-${width}`, evidence).dialog).toMatchObject({
      question: "Which checks should run?",
      multiSelect: true,
      step: { index: 2, count: 2 },
    });
    expect(read(`question-1-${width}`).dialog?.options.map(({ label }) => label)).toEqual([
      "Red",
      "Green",
      "Blue",
    ]);
    expect(read(`question-review-${width}`).dialog?.options).toMatchObject([{ label: "Submit" }]);
  });
});

test("a dialog keeps its identity through a resize, scrolling and typing, and shares it with no other", () => {
  const names = [
    "permission-shell",
    "permission-edit",
    "plan",
    "model-picker",
    "question-1",
    "question-2",
    "question-review",
  ];
  const identity = (name: string) => read(name).dialog?.identity;
  for (const name of names) expect(new Set(WIDTHS.map((width) => identity(`${name}-${width}`))).size).toBe(1);
  expect(new Set(names.map((name) => identity(`${name}-100`))).size).toBe(names.length);
  expect(["multi-3", "question-custom-typed", "plan-feedback"].map(identity)).toEqual(
    ["question-2-100", "question-1-100", "plan-100"].map(identity),
  );
});

test("choices that have scrolled away come from the call", () => {
  expect(read("multi-3", waitingOn(/ask_user/)).dialog?.options.map(({ label }) => label)).toEqual([
    "Lint",
    "Unit",
    "Browser",
  ]);
});

test("questions that take only text, or yes or no", () => {
  expect(read("question-text").dialog).toMatchObject({ question: "Your name?", options: [], freeText: true });
  const evidence = calling("ask_user", { questions: [{ question: "Sure?", type: "yesno" }] });
  expect(read("question-yesno", evidence).dialog?.options).toMatchObject([{ label: "Yes" }, { label: "No" }]);
});

test("a command that does not fit is whole when it is known, and marked as cut when it is not", () => {
  const command = `touch x; ${Array.from({ length: 250 }, (_, index) => `echo word-number-${index + 1};`).join(" ")}`;
  expect(read("permission-long", calling("run_shell_command", { command })).dialog?.body?.text).toBe(command);
  expect(read("permission-long").dialog?.body?.text).toMatch(/^\[…\]/);
});

test("the question of folder trust offers its choices", () => {
  expect(read("first-trust").dialog?.options.map(({ id, label, kind }) => [id, label, kind])).toEqual([
    ["1", "Trust folder (project)", "allow_once"],
    ["2", "Trust parent folder (home)", "allow_once"],
    ["3", "Don't trust", "reject_once"],
  ]);
});

test.each(["first-auth", "first-api-key", "model-picker-100"])("%s gets a key pad", (name) => {
  expect(read(name).dialog).toMatchObject({ kind: "prompt", options: [], blocking: true });
});

test.each([
  ["queued", "working"],
  ["shell-mode", "draft"],
  ["picker", "draft"],
  ["vim", null],
  ["subagent", null],
  ["idle-with-hook-notice", null],
])("on the screen %s a prompt waits for: %s", (name, reason) => {
  expect(gemini.input.hold({ ...read(name), screen: screenOf(captured[name]!) }, [])).toBe(reason);
});

test("a resumed Gemini takes no prompt until its old chat is up, and then also after /clear", () => {
  const processes = [{ pid: 7, argv: ["gemini", "--resume", "latest"], startedAtMs: Date.now() }];
  const hold = (name: string) =>
    gemini.input.hold({ ...read(name), screen: screenOf(captured[name]!) }, processes);
  const leftOver = screenOf(`✦ A reply of the run before.\n${captured["idle-100"]}`);
  expect(gemini.input.hold({ ...read("idle-100"), screen: leftOver }, processes)).toBe("starting");
  const beforeBanner = screenOf(`${captured["subagent"]}\n$ gemini --resume latest`);
  expect(gemini.input.hold({ ...read("idle-100"), screen: beforeBanner }, processes)).toBe("starting");
  expect(["idle-100", "subagent", "idle-100"].map(hold)).toEqual(["starting", null, null]);
});

test("reads the mode", () => {
  expect([read("mode-1").facts.mode, read("mode-2").facts.mode]).toEqual(["Edit", "Plan"]);
});

test("a torn screen never throws, and never shows both the input box and a dialog", () => {
  fc.assert(
    fc.property(tornScreens(Object.values(captured)), (screen) => {
      const { dialog, draft } = gemini.readScreen(screen, NO_EVIDENCE);
      expect(dialog !== null && draft !== null).toBe(false);
    }),
    { seed: 3, numRuns: 500 },
  );
});
