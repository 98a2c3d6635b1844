import path from "node:path";
import { newId } from "./ids.js";
import type { Block, ToolCall, Turn } from "./turn.js";

/** One reply of the model. A list holds tool calls that are made together. */
export type Step = Block | Block[];

export interface Question {
  question: string;
  header: string;
  multiSelect: boolean;
  options: { label: string; description: string }[];
}

/** An agent's own tool calls for the actions that all scripts share. */
export interface Toolkit {
  shell(command: string): ToolCall;
  read(file: string): ToolCall;
  edit(file: string, from: string, to: string): Step[];
  write(file: string, content: string): ToolCall;
  ask?(questions: Question[]): ToolCall;
  plan?(): Step[];
  todo?(): Step[];
  sub?(): Step[];
}

interface Surroundings {
  project: string;
  /** The request as it was sent, which is where Claude names its plan file. */
  raw: string;
}

const PLAN = "# Greeting plan\n\n1. Change the greeting.\n2. Run the tests.";
const SUBTASK = "Look around the project. [[shell:ls]] [[say:Subagent report: two files found.]]";
const DESCRIPTION = "Run a scripted command";
const TODOS = [
  { text: "Read the code", status: "completed" },
  { text: "Change the greeting", status: "in_progress" },
  { text: "Run the tests", status: "pending" },
];

export const call = (name: string, args: unknown): ToolCall => ({ type: "call", name, args });

function claude({ tools }: Turn, { project, raw }: Surroundings): Toolkit {
  const at = (file: string): { file_path: string } => ({ file_path: path.resolve(project, file) });
  return {
    shell: (command) => call("Bash", { command, description: DESCRIPTION }),
    read: (file) => call("Read", at(file)),
    edit: (file, from, to) => [
      call("Read", at(file)),
      call("Edit", { ...at(file), old_string: from, new_string: to }),
    ],
    write: (file, content) => call("Write", { ...at(file), content }),
    ask: (questions) => call("AskUserQuestion", { questions }),
    plan: () => [
      call("Write", {
        ...at(raw.match(/\/[^\s"`]*\/plans\/[\w-]+\.md/g)?.at(-1) ?? "plan.md"),
        content: PLAN,
      }),
      call("ExitPlanMode", {}),
    ],
    todo: () =>
      tools.includes("TodoWrite")
        ? [
            call("TodoWrite", {
              todos: TODOS.map(({ text, status }) => ({ content: text, status, activeForm: text })),
            }),
          ]
        : [
            TODOS.map(({ text }) => call("TaskCreate", { subject: text, description: text })),
            TODOS.slice(0, 2).map(({ status }, index) =>
              call("TaskUpdate", { taskId: `${index + 1}`, status }),
            ),
          ],
    sub: () => [
      call("Agent", { description: "Survey the project", prompt: SUBTASK, subagent_type: "general-purpose" }),
    ],
  };
}

function codex({ tools }: Turn): Toolkit {
  const patch = (body: string): ToolCall => call("apply_patch", `*** Begin Patch\n${body}\n*** End Patch\n`);
  // Asking to leave the sandbox is what opens the approval prompt.
  const escalation = { sandbox_permissions: "require_escalated", justification: `${DESCRIPTION}?` };
  return {
    shell: (cmd) => call("exec_command", { cmd, ...(/touch|>/.test(cmd) && escalation) }),
    read: (file) => call("exec_command", { cmd: `cat ${file}` }),
    edit: (file, from, to) => [patch(`*** Update File: ${file}\n@@\n-${from}\n+${to}`)],
    write: (file, content) => patch(`*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, "+")}`),
    ask: (questions) =>
      tools.includes("request_user_input")
        ? call("request_user_input", {
            questions: questions.map(({ header, question, options }) => ({
              id: header.toLowerCase(),
              header,
              question,
              options,
            })),
          })
        : call("request_user_input_async", {
            questions: questions.map(({ question, options }) => ({
              title: question,
              options: options.map((option) => option.label),
            })),
          }),
    plan: () => [{ type: "text", text: `<proposed_plan>\n${PLAN}\n</proposed_plan>` }],
    todo: () => [call("update_plan", { plan: TODOS.map(({ text, status }) => ({ step: text, status })) })],
    sub: () => [
      call("spawn_agent", { task_name: newId("survey_").slice(0, 11), message: SUBTASK, fork_turns: "none" }),
      call("wait_agent", { timeout_ms: 10_000 }),
    ],
  };
}

const gemini = (): Toolkit => ({
  shell: (command) => call("run_shell_command", { command, description: DESCRIPTION }),
  read: (file) => call("read_file", { file_path: file }),
  edit: (file, from, to) => [
    call("replace", { file_path: file, instruction: "Change the line", old_string: from, new_string: to }),
  ],
  write: (file, content) => call("write_file", { file_path: file, content }),
  ask: (questions) =>
    call("ask_user", { questions: questions.map((question) => ({ ...question, type: "choice" })) }),
  plan: () => [
    call("write_file", { file_path: "plan.md", content: PLAN }),
    call("exit_plan_mode", { plan_filename: "plan.md" }),
  ],
  todo: () => [
    call("write_todos", { todos: TODOS.map(({ text, status }) => ({ description: text, status })) }),
  ],
  sub: () => [call("invoke_agent", { agent_name: "generalist", prompt: SUBTASK })],
});

const pi = (): Toolkit => ({
  shell: (command) => call("bash", { command }),
  read: (file) => call("read", { path: file }),
  edit: (file, oldText, newText) => [call("edit", { path: file, edits: [{ oldText, newText }] })],
  write: (file, content) => call("write", { path: file, content }),
});

export function toolkitFor(turn: Turn, surroundings: Surroundings): Toolkit {
  return { claude, codex, gemini, pi }[turn.agent](turn, surroundings);
}
