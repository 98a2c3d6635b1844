import { chmod } from "node:fs/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  agentNamed,
  damagedRecords,
  expectRestartsToAgree,
  NO_EVIDENCE,
  paneContext,
  records,
  scratchHome,
  screenOf,
  told,
} from "../captured.js";

// The records and screens here follow a description of the agent. They were not captured from it.
const steps = records("antigravity/transcript");
const antigravity = agentNamed("antigravity");
const { transcript } = antigravity;
const FILE = "c1/.system_generated/logs/transcript.jsonl";

test("reads prompts without their context, replies, calls and results", () => {
  expect(told(transcript, steps)).toEqual([
    "user: List the files",
    "agent: Looking.",
    "tool: run_command",
    "tool: view_file",
    "failed: No such file",
    "result: hello.txt",
    "answer: There is one file,\nand its name is hello.txt.",
    "end: completed",
    "user: Thanks",
    "notice: Quota exceeded",
  ]);
});

test("damaged records never throw, and never spoil a restart point", () => {
  fc.assert(
    fc.property(fc.array(damagedRecords(steps)), (lines) => {
      expect(expectRestartsToAgree(transcript, [...lines, ...steps])).toBeGreaterThan(1);
    }),
    { seed: 1 },
  );
});

test.each([
  ["Run this command?\n> 1. Yes\n  2. No", { question: "Run this command?", blocking: true, options: [] }],
  [
    "│ Pick a model │\n│ ❯ Fast │\n│   Slow │\n\nEnter to select",
    { question: "Pick a model", blocking: false },
  ],
  ["Steps:\n1. Read\n2. Write\n\n> ", null],
  ["> a prompt that is long\n  enough to wrap\n\nA reply.", null],
])("the screen %j", (text, expected) => {
  expect(antigravity.readScreen(screenOf(text), NO_EVIDENCE).dialog).toEqual(
    expected && expect.objectContaining(expected),
  );
});

test("is bound by its text, its arguments or the backend, and never by being the newest", async () => {
  const { home, write } = await scratchHome();
  const conversation = { id: "c1", path: await write(`.gemini/antigravity-cli/brain/${FILE}`, steps) };
  const agent = agentNamed("antigravity", home);
  const bound = async (...context: Parameters<typeof paneContext>) =>
    (await agent.locate(paneContext(...context))).conversation;
  const cwd = "/home/dev/my project";
  expect(await bound(["agy"], "Welcome", { cwd })).toBeNull();
  expect(await bound(["agy"], "and its name is hello.txt.", { cwd })).toEqual(conversation);
  expect(await bound(["agy"], "and its name is hello.txt.", { cwd: "/home/dev" })).toBeNull();
  expect(await bound(["agy", "--conversation", "c1"], "")).toEqual(conversation);
  expect(await bound(["agy"], "", { native: { kind: "id", value: "c1" } })).toEqual(conversation);
});

test("finds its program outside the PATH, and its data where the setting says", async () => {
  const { home, write } = await scratchHome();
  const program = await write(".antigravity/bin/agy", "#!/bin/sh\n");
  await chmod(program, 0o755);
  await write(`data/${FILE}`, steps);
  const agent = agentNamed("antigravity", home, { PATH: home, CCGRAM_ANTIGRAVITY_DATA_DIR: "~/data" });
  expect(await agent.launch({ yolo: false, from: { type: "resume", conversationId: "c1" } })).toBe(
    `${program} --conversation c1`,
  );
  expect(await agent.pastConversations({ limit: 5 })).toMatchObject([
    { id: "c1", directory: "/home/dev/my project", summary: "List the files" },
  ]);
});
