import fc from "fast-check";
import { expect, test } from "vitest";
import { agentNamed, damagedRecords, expectRestartsToAgree, readEach, records, told } from "../captured.js";

const format = agentNamed("gemini").transcript;
const captured = records("gemini/transcript");

test("a captured conversation shows each thing once, through a denial, an error, /compress and a resume", () => {
  const lines = told(format, captured);
  expect(lines.slice(5, 10)).toEqual([
    "user: Make a file [[say:I will create it.]] [[shell]]",
    "agent: I will create it.",
    "tool: run_shell_command",
    "result: created",
    "agent: Done.",
  ]);
  expect(lines.slice(lines.indexOf("user: Fail [[error]]"))).toEqual([
    "user: Fail [[error]]",
    expect.stringMatching(/^notice: \[API Error.*Scripted failure/),
    "end: failed",
    "user: Long [[slow]]",
    "notice: Request cancelled.",
    "end: interrupted",
    "user: Long [[slow:3]]",
    expect.stringMatching(/^agent: Slow line 1\./),
    "user: typed while busy",
    "agent: Noted (16 characters).",
    "user: !echo from-the-shell",
    "agent: Noted (20 characters).",
    "user: see @hello.txt please",
    "agent: Noted (21 characters).",
    "notice: Conversation compacted.",
    "user: after compress",
    "agent: Noted (14 characters).",
    "user: after resume",
    "agent: Noted (12 characters).",
  ]);
  expect(lines.join("\n")).not.toMatch(/INJECTED|vendor text|untrusted_context/);
  expect(expectRestartsToAgree(format, captured)).toBeGreaterThan(30);
});

test("gives diffs, tasks, subagents, the model and the context used", () => {
  expect(readEach(format, [...captured, ...records("gemini/transcript-todos")]).flat()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        type: "tool_result",
        diff: expect.objectContaining({ added: 1, removed: 1 }),
      }),
      {
        type: "facts",
        facts: { tasks: ["done", "running", "open"].map((status) => expect.objectContaining({ status })) },
      },
      expect.objectContaining({ type: "subagent", description: "generalist", running: true }),
      expect.objectContaining({ type: "subagent", description: "generalist", running: false }),
      {
        type: "facts",
        facts: { model: "gemini-3.8-flash", context: { usedTokens: 12_040, limitTokens: 1_048_576 } },
      },
    ]),
  );
});

const Step = fc.constantFrom(
  "turn",
  "calls",
  "late calls",
  "compress",
  "resume",
  "quiet resume",
  "rewrite",
  "shell",
);

/** Writes a log the way Gemini does, and beside it what its user saw. */
function write(steps: readonly string[]) {
  const lines: object[] = [{ sessionId: "s", kind: "main" }];
  const seen: string[] = [];
  const history: { type: string; content: object[] }[] = [];
  const stamp = () => ({ id: `id${lines.length}`, timestamp: new Date(lines.length * 1000).toISOString() });
  const add = <T extends object>(line: T) => {
    const stamped = { ...stamp(), ...line };
    lines.push(stamped, { $set: { lastUpdated: "now" } });
    return stamped;
  };
  const prompt = (text: string) => {
    history.push({ type: "user", content: [{ text }] });
    add(history.at(-1)!);
  };
  const patch = () => lines.push({ $patch: { removeIds: [] } }, { $set: { lastUpdated: "now" } });
  prompt("<session_context>notes</session_context>");

  for (const step of ["turn", ...steps]) {
    if (step.includes("resume") || step === "compress") lines.push({ $set: { sessionId: "s" } });
    if (step === "compress") {
      const summary = [
        { type: "user", content: [{ text: "summary" }] },
        { type: "gemini", content: [{ text: "Got it." }] },
      ];
      for (const line of [...summary, ...history.slice(1)]) lines.push({ ...stamp(), ...line });
      seen.push("notice: Conversation compacted.");
    }
    if (step === "rewrite") history.forEach(add);
    if (["compress", "resume", "rewrite"].includes(step)) patch();
    if (step === "shell") {
      prompt(
        "I ran the following shell command:\n```sh\nls\n```\n\nThis produced the following result:\n```\na.txt\n```",
      );
      seen.push("notice: $ ls\na.txt");
    }
    if (step !== "turn" && !step.includes("calls")) continue;

    prompt("again");
    const reply = add({ type: "gemini", content: "On it." });
    history.push({ type: "gemini", content: [{ text: "On it." }] });
    seen.push("user: again", "agent: On it.");
    const calls = (...statuses: string[]) =>
      lines.push({
        ...reply,
        toolCalls: statuses.map((status, index) => ({
          id: `${reply.id}.${index}`,
          name: "glob",
          status,
          resultDisplay: `${index}`,
        })),
      });
    if (step === "calls") {
      calls("scheduled", "scheduled");
      calls("success", "scheduled");
      calls("success", "error");
      seen.push("tool: glob", "tool: glob", "result: 0", "failed: 1");
    } else if (step === "late calls") {
      calls("scheduled");
      add({ type: "gemini", content: "Next." });
      calls("cancelled");
      seen.push("tool: glob", "agent: Next.", "failed: 0");
    }
  }
  return { lines, seen };
}

test("any log reads as its user saw it, from the start and from every restart point", () => {
  fc.assert(
    fc.property(fc.array(Step, { maxLength: 10 }), (steps) => {
      const { lines, seen } = write(steps);
      expect(told(format, lines)).toEqual(seen);
      expectRestartsToAgree(format, lines);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("older versions record a call only once it has ended, and may write a reply again for its tokens", () => {
  const reply = { id: "a", type: "gemini", content: "Reading." };
  const toolCalls = [{ id: "c", name: "read_file", status: "success", resultDisplay: "text" }];
  const lines = [
    { id: "u", type: "user", content: "hi" },
    reply,
    { ...reply, tokens: { total: 1 } },
    { ...reply, toolCalls },
    { ...reply, toolCalls },
  ];
  expect(told(format, lines)).toEqual(["user: hi", "agent: Reading.", "tool: read_file", "result: text"]);
});

test("the state stays small, and damaged records never throw", () => {
  fc.assert(
    fc.property(fc.array(damagedRecords(captured), { maxLength: 30 }), (lines) => {
      const state = lines.reduce<never>(
        (before, line) => (format.read(line, before).state ?? before) as never,
        null as never,
      );
      expect(JSON.stringify(state).length).toBeLessThan(600);
    }),
    { seed: 2 },
  );
});

test("project notes and an @agent's nudge are not the user's words", () => {
  const content = [
    "\n<loaded_context>\nINJECTED\n</loaded_context>",
    "\u2060./a.txt",
    "\n<system_note>\nUse a tool.\n</system_note>\n",
  ];
  expect(told(format, [{ id: "1", type: "user", content: content.map((text) => ({ text })) }])).toEqual([
    "user: ./a.txt",
  ]);
});

test("a question and a subagent are named by what they are about", () => {
  expect(told(format, captured)).toEqual(
    expect.arrayContaining(["tool: Which checks should run?", "tool: generalist"]),
  );
});
