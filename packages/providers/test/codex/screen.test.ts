import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { capturesOf, evidenceOf, NO_EVIDENCE, records, screenOf, tornScreens, WIDTHS } from "../captured.js";

const { agent: codex, captured, read } = capturesOf("codex");
const labels = (name: string) => read(name).dialog?.options.map(({ label }) => label);
const calling = (name: string, input: object) =>
  evidenceOf(codex.transcript, [
    {
      type: "response_item",
      payload: { type: "function_call", call_id: "c", name, arguments: JSON.stringify(input) },
    },
  ]);

const COMMAND =
  'touch a-rather-long-file-name.txt && echo "created the file with a long name" && echo again and again';

describe.each(WIDTHS)("at %i columns", (width) => {
  test("tells work and a draft from an empty box", () => {
    expect(read(`working-${width}`)).toMatchObject({ state: "working", draft: "", dialog: null });
    expect(read(`draft-${width}`)).toMatchObject({
      state: "idle",
      draft: expect.stringMatching(/^half typed[^]*\nsecond line$/),
    });
  });

  test("reads a command's permission, and takes the command only from a call that agrees", () => {
    const { dialog } = read(`permission-shell-${width}`, calling("exec_command", { cmd: COMMAND }));
    expect(dialog).toMatchObject({
      kind: "permission",
      body: { format: "command", text: COMMAND },
      tool: { toolCallId: "c" },
    });
    expect(dialog?.options.map(({ label, kind }) => [label, kind])).toEqual([
      ["Yes, proceed", "allow_once"],
      [
        "Yes, and don't ask again for commands that start with `touch a-rather-long-file-name.txt`",
        "allow_always",
      ],
      ["No, and tell Codex what to do differently", "reject_once"],
    ]);
    const other = read(
      `permission-shell-${width}`,
      calling("exec_command", { cmd: "touch a-rather" }),
    ).dialog;
    expect(other?.tool).toBeNull();
    expect(other?.body?.text.replaceAll("\n", " ")).toBe(COMMAND);
  });

  test("reads an edit with its diff", () => {
    const edit = (to: string) =>
      calling("apply_patch", { input: `*** Update File: hello.txt\n@@\n-hello world\n+${to}\n` });
    expect(read(`permission-edit-${width}`, edit("hello there")).dialog?.body).toEqual({
      format: "diff",
      text: "@@\n-hello world\n+hello there",
      path: "hello.txt",
    });
    expect(read(`permission-edit-${width}`, edit("something else")).dialog?.body?.text).toContain(
      "+hello there",
    );
  });

  test("reads a plan, questions and a picker", () => {
    expect(read(`plan-${width}`).dialog).toMatchObject({
      kind: "plan",
      body: { text: "# Greeting plan\n\n1. Change the greeting.\n2. Run the tests." },
    });
    expect(labels(`plan-${width}`)).toEqual([
      "Yes, implement this plan",
      "Yes, clear context and implement",
      "No, stay in Plan mode",
    ]);
    expect(read(`question-2-${width}`).dialog).toMatchObject({
      question: "Which checks should run?",
      step: { index: 2, count: 2 },
      freeText: true,
      blocking: true,
    });
    expect(read(`question-waiting-${width}`)).toMatchObject({
      state: "working",
      dialog: { blocking: false },
    });
    for (const name of ["question-1", "question-waiting", "question-async"])
      expect(labels(`${name}-${width}`)).toEqual(["Red", "Green", "Blue"]);
    expect(read(`model-picker-${width}`).dialog).toMatchObject({
      kind: "prompt",
      question: "Select Model and Effort",
      options: [],
    });
  });
});

test("a dialog keeps its identity through a resize and typing, and shares it with no other", () => {
  const names = [
    "permission-shell",
    "permission-edit",
    "plan",
    "model-picker",
    "question-1",
    "question-2",
    "question-async",
    "question-waiting",
  ];
  const identities = names.map(
    (name) => new Set(WIDTHS.map((width) => read(`${name}-${width}`).dialog?.identity)),
  );
  expect(identities.map(({ size }) => size)).toEqual(names.map(() => 1));
  expect(new Set(identities.flatMap((set) => [...set])).size).toBe(names.length);
  expect(read("question-notes").dialog?.identity).toBe(read("question-2-100").dialog?.identity);
  const nextEdit = screenOf(captured["permission-edit-100"]!.replaceAll("there", "again"));
  expect(codex.readScreen(nextEdit, NO_EVIDENCE).dialog?.identity).not.toBe(
    read("permission-edit-100").dialog?.identity,
  );
});

test("a command that does not fit is whole when it is known, and marked as cut when it is not", () => {
  const cmd = `touch x; ${Array.from({ length: 250 }, (_, index) => `echo word-number-${index + 1};`).join(" ")}`;
  expect(read("permission-long", calling("exec_command", { cmd })).dialog?.body?.text).toBe(cmd);
  expect(read("permission-long").dialog?.body?.text).toMatch(/\[…\]$/);
});

test("a hook ties its dialog to the call", () => {
  const asks = { name: "Bash", input: { command: COMMAND } };
  expect(
    read("permission-shell-100", { ...calling("exec_command", { cmd: COMMAND }), asks }).dialog?.tool,
  ).toEqual({ toolCallId: "c", ...asks });
  const announced = records("codex/hooks").flatMap((payload) => codex.hooks?.read(payload)?.asks?.name ?? []);
  expect(announced).toEqual(["Bash"]);
});

test("folder trust offers its choices", () => {
  expect(read("first-trust").dialog?.options.map(({ label }) => label)).toEqual([
    "Trust and continue",
    "Back to Agent Command Center",
  ]);
});

test.each(["first-hooks-review", "startup-model-offer", "status"])("%s gets a key pad", (name) => {
  expect(read(name).dialog).toMatchObject({ kind: "prompt", options: [], blocking: true });
});

test.each([
  ["starting", "starting"],
  ["bang", "draft"],
  ["unknown", "draft"],
  ["queued", "working"],
  ["cleared", null],
])("on the screen %s a prompt waits for: %s", (name, reason) => {
  expect(codex.input.hold({ ...read(name), screen: screenOf(captured[name]!) }, [])).toBe(reason);
});

test("a dialog that a reply only quotes is not one", () => {
  const quoted = screenOf(`${captured["permission-shell-100"]}\n${captured["mode-plan"]}`);
  expect(codex.readScreen(quoted, NO_EVIDENCE)).toMatchObject({
    dialog: null,
    state: "idle",
    facts: { mode: "Plan" },
  });
});

test("a torn screen never throws, and never shows both the input box and a dialog that blocks it", () => {
  fc.assert(
    fc.property(tornScreens(Object.values(captured)), (screen) => {
      const { dialog, draft } = codex.readScreen(screen, NO_EVIDENCE);
      expect(dialog?.blocking && draft !== null).toBeFalsy();
    }),
    { seed: 3, numRuns: 500 },
  );
});
