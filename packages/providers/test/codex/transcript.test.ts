import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { agentNamed, damagedRecords, expectRestartsToAgree, readEach, records, told } from "../captured.js";

const format = agentNamed("codex").transcript;
const captured = records("codex/transcript");
const direct = records("codex/transcript-direct-tools");

const event = (type: string, fields = {}) => ({ type: "event_msg", payload: { type, ...fields } });
const model = (type: string, fields = {}) => ({ type: "response_item", payload: { type, ...fields } });
const said = (role: string, text: string) => model("message", { role, content: [{ text }] });
const numbered = (lines: object[]) => lines.map((line, ordinal) => ({ ordinal, ...line }));
const script = (input: string) => model("custom_tool_call", { name: "exec", call_id: "c1", input });
const ran = (command: string, output: string) =>
  event("item_completed", {
    item: {
      type: "CommandExecution",
      id: `exec-${command}`,
      command: ["bash", "-lc", command],
      aggregated_output: output,
    },
  });

describe("a captured conversation", () => {
  const lines = told(format, captured);
  const turn = (prompt: string) => {
    const start = lines.findIndex((line) => line.startsWith(`user: ${prompt}`));
    return lines.slice(
      start + 1,
      lines.findIndex((line, index) => index > start && line.startsWith("end:")) + 1,
    );
  };

  test("shows each prompt once and nothing that was meant for the model", () => {
    expect(lines.filter((line) => line.startsWith("user:"))).toHaveLength(22);
    expect(lines.join("\n")).not.toMatch(
      /INJECTED|environment_context|COMPACTION|FINAL_ANSWER|tools\.|<send_user|<proposed/,
    );
  });

  test("shows the output of the user's own command", () => {
    expect(lines.filter((line) => line.includes("from-the-shell"))).toEqual([
      "notice: $ echo from-the-shell\nfrom-the-shell",
    ]);
  });

  test.each([
    [
      "Make a file",
      [
        "agent: I will create it.",
        "tool: touch made.txt && echo created",
        "result: created",
        "answer: Done.",
        "end: completed",
      ],
    ],
    ["Deny", ["tool: touch no.txt", "failed: Declined.", "notice: Interrupted.", "end: interrupted"]],
    ["Fail", ["notice: Scripted failure", "end: failed"]],
    [
      "13Plan it",
      ["answer: # Greeting plan\n\n1. Change the greeting.\n2. Run the tests.", "end: completed"],
    ],
    ["Long [[slow:4]]", ["user: enter while busy", "answer: Noted (16 characters).", "end: completed"]],
    ["Green", ["answer: Noted (221 characters).", "end: completed"]],
  ])("reads the turn %s", (prompt, expected) => expect(turn(prompt)).toEqual(expected));

  test("gives diffs, tasks, subagents, the model and the context used", () => {
    expect(readEach(format, captured).flat()).toEqual(
      expect.arrayContaining([
        expect.objectContaining({
          type: "tool_result",
          diff: {
            text: "@@ -1,3 +1,3 @@\n first line\n-hello world\n+hello there\n last line",
            added: 1,
            removed: 1,
          },
        }),
        {
          type: "facts",
          facts: { tasks: ["done", "running", "open"].map((status) => expect.objectContaining({ status })) },
        },
        expect.objectContaining({ type: "subagent", description: "survey_ffd4", running: true }),
        expect.objectContaining({ type: "subagent", description: "survey_ffd4", running: false }),
        { type: "facts", facts: { model: "gpt-6.3-astra" } },
        { type: "facts", facts: { context: { usedTokens: 1240, limitTokens: 258_400 } } },
      ]),
    );
  });

  test("reads alike from every restart point", () => {
    expect(expectRestartsToAgree(format, captured)).toBeGreaterThan(20);
  });
});

describe("commands inside JavaScript", () => {
  test.each([
    ["const r = await tools.exec_command({ cmd: 'ls -la', workdir: dir }); text(r.output)", ["ls -la"]],
    [
      "await Promise.all([tools.exec_command({cmd: `a`}), tools.exec_command({cmd: String.raw`grep \\d`})])",
      ["a", "grep \\d"],
    ],
    [
      'const patch = "*** Begin Patch\\n*** Add File: a.txt\\n+one\\n*** End Patch"; await tools.apply_patch(patch)',
      ["a.txt"],
    ],
    ['// tools.exec_command({cmd: "no"})\ntext(\'tools.exec_command({cmd: "no"})\')', []],
    ["await tools.exec_command({ cmd: `rm ${file}` })", []],
    ["await tools.exec_command({ cmd: ", []],
  ])("%s", (source, titles) => {
    expect(told(format, [script(source)])).toEqual(titles.map((title) => `tool: ${title}`));
  });

  test("each result finds its command, and a computed command appears when it ends", () => {
    const source =
      'tools.exec_command({cmd:"a"}); tools.exec_command({cmd:"b"}); tools.exec_command({cmd:name})';
    const lines = numbered([script(source), ran("b", "B"), ran("c", "C"), ran("a", "A")]);
    const results = readEach(format, lines)
      .flat()
      .filter((entry) => entry.type === "tool_result");
    expect(results.map(({ toolCallId, output }) => [toolCallId, output])).toEqual([
      ["c1.1", "B"],
      ["exec-c", "C"],
      ["c1", "A"],
    ]);
    expect(told(format, lines).filter((line) => line.startsWith("tool"))).toEqual([
      "tool: a",
      "tool: b",
      "tool: c",
    ]);
  });

  test("a command that outlives its script is shown once", () => {
    const returned = model("custom_tool_call_output", {
      call_id: "c1",
      output: 'Script completed\nOutput:\n{"session_id":7}',
    });
    expect(
      told(format, numbered([script('tools.exec_command({cmd:"make"})'), returned, ran("make", "built")])),
    ).toEqual(["tool: make", "result: built"]);
  });
});

describe("other record shapes", () => {
  test("tools that are called directly", () => {
    expect(told(format, direct).slice(1)).toEqual([
      "thinking: **Weighing options**\n\nThe short answer will do.",
      "agent: I will create it.",
      "tool: touch made.txt && echo created",
      "result: created",
      "tool: hello.txt",
      "result: Success. Updated the following files:\nM hello.txt",
      "answer: Done.",
      "end: completed",
    ]);
  });

  test("an answer that is only in task_complete", () => {
    const lines = [
      event("task_started"),
      event("agent_message", { message: "Looking." }),
      event("task_complete", { last_agent_message: "Found it." }),
    ];
    expect(told(format, lines)).toEqual(["agent: Looking.", "answer: Found it.", "end: completed"]);
  });

  test("events and model items of older versions, in either order, also when the user repeats themselves", () => {
    const turn = fc.tuple(
      fc.constantFrom("yes", "go on"),
      fc.constantFrom("Done.", "yes"),
      fc.constantFrom("event first", "model first", "model only", "event only"),
    );
    fc.assert(
      fc.property(fc.array(turn, { maxLength: 6 }), (turns) => {
        const lines = turns.flatMap(([prompt, reply, order]) => {
          const both = (a: object, b: object) =>
            ({ "event first": [a, b], "model first": [b, a], "model only": [b], "event only": [a] })[order];
          return [
            event("task_started"),
            said("user", "<environment_context>\n<cwd>/a</cwd>\n</environment_context>"),
            ...both(event("user_message", { message: prompt }), said("user", prompt)),
            ...both(event("agent_message", { message: reply }), said("assistant", reply)),
            event("task_complete", { last_agent_message: reply }),
            event("task_started"),
            said("assistant", "A compaction's summary."),
          ];
        });
        expect(told(format, lines)).toEqual(
          turns.flatMap(([prompt, reply]) => [`user: ${prompt}`, `agent: ${reply}`, "end: completed"]),
        );
        expectRestartsToAgree(format, lines);
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['{"output":"no such file","metadata":{"exit_code":2}}', "failed: no such file"],
    ["Exit code: 0\nWall time: 0 seconds\nOutput:\na.txt\n", "result: a.txt"],
    ["Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 1\nOutput:\noops", "failed: oops"],
  ])("the older shell tool's output %j", (output, expected) => {
    const call = model("function_call", {
      name: "shell",
      call_id: "c",
      arguments: '{"command":["bash","-lc","ls"]}',
    });
    expect(told(format, [call, model("function_call_output", { call_id: "c", output })])).toEqual([
      "tool: ls",
      expected,
    ]);
  });
});

test("damaged records never throw, and never spoil a restart point", () => {
  fc.assert(
    fc.property(fc.array(damagedRecords([...captured, ...direct]), { maxLength: 30 }), (lines) => {
      expectRestartsToAgree(format, [...lines, ...captured.slice(0, 14)]);
    }),
    { seed: 2 },
  );
});

test("questions, answers and receipts are shown as words, not as JSON", () => {
  const lines = told(format, records("codex/transcript-blocking-questions"));
  expect(lines).toEqual(
    expect.arrayContaining([
      "tool: Which colour should the button be?",
      "result: colour → Red\nchecks → Browser",
    ]),
  );
  expect(told(format, captured).filter((line) => line.startsWith("result: {"))).toEqual([]);
});
