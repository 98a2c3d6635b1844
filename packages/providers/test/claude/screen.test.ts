import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isInserting } from "../../src/claude/long-paste.js";
import { pastePieces } from "../../src/claude/prompts.js";
import { agentNamed, evidenceOf, NO_EVIDENCE, screenOf, screens, WIDTHS } from "../captured.js";

const claude = agentNamed("claude");
const captured = screens("claude");
const textOf = (name: string) => captured[name] ?? expect.unreachable(`No screen is named ${name}`);
const readText = (text: string, evidence = NO_EVIDENCE) => claude.readScreen(screenOf(text), evidence);
const read = (name: string, evidence = NO_EVIDENCE) => readText(textOf(name), evidence);
const choices = (name: string) =>
  read(name).dialog?.options.map(({ id, label, kind }) => `${id} ${kind} ${label}`);

function running(...calls: [name: string, input: object][]) {
  const content = calls.map(([name, input], index) => ({ type: "tool_use", id: `t${index}`, name, input }));
  return evidenceOf(claude.transcript, [{ type: "assistant", message: { content } }]);
}

describe.each(WIDTHS)("at %i columns", (width) => {
  test("the input box is read, and a dim placeholder is no draft", () => {
    expect(read(`idle-${width}`)).toMatchObject({
      state: "idle",
      draft: "",
      dialog: null,
      facts: { mode: "Def" },
    });
    expect(read(`working-${width}`)).toMatchObject({ state: "working", draft: "", dialog: null });
    expect(read(`draft-${width}`)).toMatchObject({ draft: "half typed\nand more", dialog: null });
  });

  test("a permission has whole labels and its command, also above a draft", () => {
    for (const name of [`permission-${width}`, `permission-with-draft-${width}`]) {
      expect(choices(name)).toEqual([
        "1 allow_once Yes",
        "2 allow_always Yes, and always allow access to /home/dev/project from this project",
        "3 allow_always Yes, and switch to auto mode · auto mode handles these prompts for you",
        "4 reject_once No",
      ]);
      expect(read(name).dialog).toMatchObject({
        kind: "permission",
        identity: read("permission-100").dialog?.identity,
        body: { format: "command", text: "touch made.txt && echo created" },
      });
    }
  });

  test("an edit shows the diff of the call that is on the screen", () => {
    const edit = (file_path: string, new_string: string): [string, object] => [
      "Edit",
      { file_path, old_string: "hello world", new_string },
    ];
    const evidence = running(
      edit("/p/other.txt", "hello there"),
      edit("/p/hello.txt", "goodbye"),
      edit("/p/hello.txt", "hello there"),
    );
    expect(read(`permission-edit-${width}`, evidence).dialog).toMatchObject({
      tool: { toolCallId: "t2" },
      body: { format: "diff", path: "/p/hello.txt", text: "@@ -1,1 +1,1 @@\n-hello world\n+hello there" },
    });
  });

  test("a question keeps a wrapped label apart from its description", () => {
    expect(read(`question-long-${width}`).dialog).toMatchObject({
      kind: "question",
      question: "Which of these rather long approaches should be used for the migration of the database?",
      identity: read("question-long-100").dialog?.identity,
      freeText: true,
      options: [
        {
          label: "Rewrite every table in one transaction during the maintenance window",
          description: "This is the slowest of the approaches but it is by far the simplest one",
        },
        { label: "No", description: "1. first", kind: "allow_once" },
      ],
    });
  });

  test("several questions are counted", () => {
    expect(read(`question-${width}`).dialog).toMatchObject({ step: null, multiSelect: false });
    expect(read(`questions-first-${width}`).dialog).toMatchObject({ step: { index: 1, count: 2 } });
    expect(read(`questions-second-${width}`).dialog).toMatchObject({
      step: { index: 2, count: 2 },
      multiSelect: true,
    });
    expect(choices(`questions-second-${width}`)).toEqual([
      "1 allow_once Lint",
      "2 allow_once Unit",
      "3 allow_once Browser",
    ]);
    expect(read(`questions-review-${width}`).dialog).toMatchObject({
      freeText: false,
      question: "Submit these answers?",
    });
  });

  test("a plan's own numbered steps are not its choices", () => {
    expect(choices(`plan-${width}`)).toEqual([
      "1 allow_always Yes, and use auto mode",
      "2 allow_once Yes, manually approve edits",
      "3 reject_once Cancel",
    ]);
    expect(
      read(`plan-${width}`, running(["ExitPlanMode", { plan: "# Greeting plan" }])).dialog,
    ).toMatchObject({
      kind: "plan",
      freeText: true,
      body: { format: "markdown", text: "# Greeting plan" },
    });
  });

  test("a picker gets a key pad, and a dialog that a draft hides can be called up", () => {
    expect(read(`picker-${width}`).dialog).toMatchObject({
      kind: "prompt",
      question: "Select model",
      options: [],
    });
    expect(choices(`held-back-${width}`)).toEqual(["1 allow_once Set the draft aside and show it"]);
  });
});

test.each([
  ["first-trust", ["1 reject_once No, exit", "2 allow_once Yes, I trust this folder"]],
  ["first-bypass", ["1 reject_once No, exit", "2 allow_once Yes, I accept"]],
  ["first-api-key", ["1 allow_once Yes", "2 reject_once No (recommended)"]],
  [
    "startup-auto-mode-offer",
    ["1 allow_always Yes, set auto mode as my default permission mode", "2 reject_once No, keep manual mode"],
  ],
  ["rewind", []],
])("%s blocks, and offers what needs one tap", (name, offered) => {
  expect(read(name)).toMatchObject({ draft: null, dialog: { kind: "prompt", blocking: true } });
  expect(choices(name)).toEqual(offered);
});

test("unnumbered choices whose label wraps are left to the key pad", () => {
  const rows = [
    "─".repeat(30),
    " Trust this folder?",
    "",
    " ❯ No, exit",
    "   Yes, I trust this",
    "   folder",
    "",
    " enter to confirm",
  ];
  expect(readText(rows.join("\n")).dialog).toMatchObject({ kind: "prompt", options: [] });
});

test("a dialog never shows another call's command", () => {
  const evidence = running(
    ["Bash", { command: "echo; touch one.txt" }],
    ["Bash", { command: "touch one.txt" }],
  );
  expect(read("permission-parallel", evidence).dialog?.tool?.toolCallId).toBe("t1");
  expect(read("permission-parallel", running(["Bash", { command: "ls" }])).dialog).toMatchObject({
    tool: null,
    body: { text: "touch one.txt" },
  });
});

test("a ticked box and a moved cursor leave a dialog the same", () => {
  const plain = stripVTControlCharacters(textOf("question-multi-select"));
  const changed = plain.replace("❯ 1. [ ]", "  1. [✔]").replace("  2. [ ]", "❯ 2. [ ]");
  expect(changed).not.toBe(plain);
  expect(readText(changed).dialog?.identity).toBe(read("question-multi-select").dialog?.identity);
});

test("a draft is seen when its first row has scrolled away", () => {
  const rows = [
    `─── ↑ 3 more ${"─".repeat(47)}`,
    "  the end of",
    "  a tall draft",
    "─".repeat(60),
    "  ⏸ manual mode on",
  ];
  expect(readText(rows.join("\n"))).toMatchObject({ draft: "the end of\na tall draft", dialog: null });
});

test("the panel of changed files in a wide pane is no part of a dialog", () => {
  for (const name of ["side-panel-permission", "side-panel-with-draft"]) {
    expect(choices(name)).toEqual(choices("permission-100"));
    expect(read(name).dialog?.body?.text).toBe("echo 世界世界 > a.txt");
  }
  expect(read("side-panel-question").dialog).toEqual(read("questions-first-100").dialog);
  expect(choices("side-panel-plan")).toEqual(choices("plan-100"));
  expect(read("side-panel-idle")).toMatchObject({ state: "idle", draft: "", dialog: null });
});

test("the transcript viewer blocks prompts, which it would take as keys", () => {
  const rows = ["● Done.", "", "─".repeat(60), "  Showing detailed transcript · ctrl+o to toggle"];
  expect(readText(rows.join("\n")).dialog).toMatchObject({ kind: "prompt", blocking: true });
});

test("a dialog that is taller than the pane stays the same however much of it shows, and says that it is cut", () => {
  const command = Array.from({ length: 40 }, (_, line) => ` │ touch tall-${line}.txt`);
  const rows = [
    ...command,
    "╌".repeat(60),
    "",
    " Do you want to proceed?",
    " ❯ 1. Yes",
    "   2. No",
    "",
    " esc to cancel",
  ];
  const [more, less] = [5, 10].map((hidden) => readText(rows.slice(hidden).join("\n")).dialog);
  expect(less?.identity).toBe(more?.identity);
  expect(less?.body?.text).toMatch(/^\[…\]\n.*touch tall-10/);

  const torn = readText(["● An earlier reply.", "", ...rows.slice(20)].join("\n"));
  expect(torn.dialog).toMatchObject({ kind: "prompt", blocking: true, options: [] });
});

test("an edit is not asked about until its diff has loaded", () => {
  const rows = [
    "─".repeat(60),
    " Edit file",
    " a.txt",
    "",
    "…",
    "",
    " Do you want to make this edit to a.txt?",
    " ❯ 1. Yes",
    "   2. No",
  ];
  expect(readText(rows.join("\n"))).toMatchObject({ state: null, draft: null, dialog: null });
});

test("a dialog that a reply only quotes is none", () => {
  const quoted = stripVTControlCharacters(textOf("permission-100")).replace(/^/gm, "  ");
  expect(readText(`${quoted}\n${textOf("idle-100").split("\n").slice(-6).join("\n")}`)).toMatchObject({
    state: "idle",
    dialog: null,
  });
});

test("the status line and the mode are read, and a finished turn's line is no spinner", () => {
  expect(read("working-tool")).toMatchObject({ state: "working", detail: "Clauding… (1s · ↓ 80 tokens)" });
  expect(read("api-retrying").detail).toContain("retrying in 2s");
  expect(["tasks", "inline-http-hook-down", "bypass-as-root"].map((name) => read(name).state)).toEqual([
    "idle",
    "idle",
    null,
  ]);
  const modes = ["mode-1", "mode-2", "mode-3", "mode-bypass"].map((name) => read(name).facts.mode);
  expect(modes).toEqual(["Edit", "Plan", "Auto", "YOLO"]);
  expect(read("interrupted-before-reply").draft).toBe("Retry [[error:500]]");
});

test("only a spinner's own marks make a line with an ellipsis a status", () => {
  const working = stripVTControlCharacters(textOf("working-tool"));
  const detailAfter = (mark: string) => readText(working.replace(/^\S(?= Clauding)/m, mark)).detail;
  expect(detailAfter("✻")).toContain("Clauding…");
  expect(["-", "#", ">", "+", "|", "⎿"].map(detailAfter)).toEqual(Array(6).fill(null));
});

test("a status bar that only mentions -- INSERT -- is not vim's insert mode", () => {
  const inserts = (footer: string) => {
    const screen = screenOf(["─".repeat(60), "❯ ", "─".repeat(60), footer].join("\n"));
    return isInserting({ ...claude.readScreen(screen, NO_EVIDENCE), screen });
  };
  expect(["  -- INSERT -- ⏸ manual mode on", "  main · fix -- INSERT -- handling"].map(inserts)).toEqual([
    true,
    false,
  ]);
});

test("the earlier layout of permissions and questions still reads", () => {
  const rule = "─".repeat(60);
  const permission = [
    rule,
    " Bash command",
    "",
    "   rm -r build",
    "   Clean up",
    "",
    " Do you want to proceed?",
    " ❯ 1. Yes",
    "   2. No",
    "",
    " Esc to cancel",
  ];
  expect(
    readText(
      permission.join("\n"),
      running(["Bash", { command: "rm" }], ["Bash", { command: "rm -r build" }]),
    ).dialog,
  ).toMatchObject({
    kind: "permission",
    body: { format: "command", text: "rm -r build" },
  });
  const question = [
    rule,
    "←  ☒ Size  ☐ Colour  ✔ Submit  →",
    "",
    "Which colour?",
    "",
    "❯ 1. Red",
    "     Warm",
    "  2. Blue",
    "  3. Type something.",
    rule,
    "  4. Chat about this",
    "",
    "Enter to select · Esc to cancel",
  ];
  expect(readText(question.join("\n")).dialog).toMatchObject({
    question: "Which colour?",
    step: { index: 2, count: 2 },
    options: [{ label: "Red", description: "Warm" }, { label: "Blue" }],
  });
});

test("a prompt is pasted whole, in pieces that Claude does not wrap", () => {
  const text = fc
    .array(fc.constantFrom("\n", "\t", "🙂", "word ".repeat(60)), { minLength: 1, maxLength: 50 })
    .map((parts) => parts.join(""));
  const check = fc.property(text, (prompt) => {
    const pieces = pastePieces(prompt, 40) ?? [];
    expect(pieces.join("")).toBe(prompt);
    for (const piece of pieces) {
      expect(piece.replaceAll("\t", "    ").length).toBeLessThan(800);
      expect(piece.split("\n").length).toBeLessThan(4);
      expect(Buffer.from(piece).toString()).toBe(piece);
    }
  });
  fc.assert(check, { seed: 7 });
});
