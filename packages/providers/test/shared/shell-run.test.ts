import { expect, test } from "vitest";
import { agentNamed, readEach } from "../captured.js";

const gemini = (command: string, result: string) => ({
  id: "1",
  type: "user",
  content: [
    {
      text: `I ran the following shell command:\n\`\`\`sh\n${command}\n\`\`\`\n\nThis produced the following result:\n\`\`\`\n${result}\n\`\`\``,
    },
  ],
});
const pi = (run: object) => ({ type: "message", message: { role: "bashExecution", ...run } });
const codex = (run: object) => ({
  type: "event_msg",
  payload: {
    type: "item_completed",
    item: { type: "CommandExecution", id: "1", source: "user_shell", ...run },
  },
});
const STATELESS = "WARNING: shell mode is stateless; the directory change to '/' will not persist.\n\n";

test.each([
  ["gemini", "info", "$ true", gemini("true", "(Command produced no output)")],
  ["gemini", "info", "$ echo `a\\b`\n`\\", gemini("echo \\`a\\\\b\\`", "\\`\\\\")],
  ["gemini", "warning", "$ make\nno\n(exit 2)", gemini("make", "Command exited with code 2.\nno")],
  [
    "gemini",
    "warning",
    `$ x\n${STATELESS}no\n(exit 1)`,
    gemini("x", `${STATELESS}Command exited with code 1.\nno`),
  ],
  ["gemini", "warning", "$ x\nhalf\n(cancelled)", gemini("x", "Command was cancelled.\nhalf")],
  ["gemini", "warning", "$ x\n(terminated by signal: 9)", gemini("x", "Command terminated by signal: 9.\n")],
  ["pi", "warning", "$ make\nno\n(exit 2)", pi({ command: "make", output: "no\n", exitCode: 2 })],
  ["pi", "warning", "$ x\nhalf\n(cancelled)", pi({ command: "x", output: "half", cancelled: true })],
  ["pi", "info", "$ x\n[…]\nend", pi({ command: "x", output: "end", exitCode: 0, truncated: true })],
  [
    "codex",
    "warning",
    "$ make\nno\n(exit 2)",
    codex({ command: ["bash", "-lc", "make"], aggregated_output: "\x1b[31mno\x1b[0m\n", exit_code: 2 }),
  ],
])("the user's own command in %s is the %s %j", (agent, level, text, record) => {
  const entries = readEach(agentNamed(agent).transcript, [record]).flat();
  expect(entries).toMatchObject([{ type: "message", parts: [{ type: "notice", level, text }] }]);
});
