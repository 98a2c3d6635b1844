import type { Diff } from "@ccgram/protocol";
import { shellWord, type ToolCall } from "@ccgram/session-core/ports";
import * as z from "zod";
import { diffOfPatch, diffOfTexts } from "../shared/diffs.js";
import { lenient, listOf, orElse } from "../shared/entries.js";
import { tasksOf } from "../shared/tasks.js";

export const COMMAND_TOOL = "exec_command";
export const PATCH_TOOL = "apply_patch";
export const ASYNC_QUESTION_TOOL = "request_user_input_async";

const COMMAND_TOOLS = new Set([COMMAND_TOOL, "shell", "shell_command", "container.exec", "Bash"]);

/** A command as the user would type it: `["bash", "-lc", "ls"]` is `ls`. */
export const CommandLine = z.union([
  z.string(),
  z
    .array(z.string())
    .transform((argv) =>
      argv.length === 3 && /^-l?c$/.test(argv[1] ?? "") ? (argv[2] ?? "") : argv.map(shellWord).join(" "),
    ),
]);

const CommandInput = z.looseObject({ cmd: lenient(CommandLine), command: lenient(CommandLine) });
const PatchInput = z.union([
  z.string(),
  z.object({ input: z.string() }).transform(({ input }) => input),
  z.object({ command: z.string() }).transform(({ command }) => command),
]);

interface FileDiff {
  path: string;
  diff: Diff;
}

/** Several files share one diff, in which each is named on a hunk line. */
function joinDiffs(files: readonly FileDiff[]): Diff {
  const texts = files.map(({ path, diff }) => (files.length > 1 ? `@@ ${path} @@\n` : "") + diff.text);
  return diffOfPatch(texts.join("\n"));
}

export function editCall(toolCallId: string, files: readonly FileDiff[]): ToolCall {
  const paths = files.map(({ path }) => path);
  const input = paths.length === 1 ? { path: paths[0] } : { paths };
  return {
    type: "tool",
    toolCallId,
    name: PATCH_TOOL,
    input,
    title: paths.join(", "),
    diff: joinDiffs(files),
  };
}

/** The files of a patch in Codex's own `*** Begin Patch` form. */
function patchFiles(patch: string): FileDiff[] {
  return patch
    .split(/^\*\*\* (?:Add|Update|Delete) File: /m)
    .slice(1)
    .map((section) => {
      const [path = "", ...lines] = section.split("\n");
      const body = lines.filter((line) => !line.startsWith("*** ")).join("\n");
      return { path: path.trim(), diff: diffOfPatch(body.startsWith("@@") ? body : `@@\n${body}`) };
    });
}

/** The `changes` of a finished edit. */
export const FileChanges = z
  .record(
    z.string(),
    z.object({
      type: lenient(z.string()),
      unified_diff: lenient(z.string()),
      content: orElse(z.string(), ""),
    }),
  )
  .transform((changes): FileDiff[] =>
    Object.entries(changes).map(([path, { type, unified_diff, content }]) => {
      if (unified_diff !== undefined) return { path, diff: diffOfPatch(unified_diff) };
      return { path, diff: type === "delete" ? diffOfTexts(content, "") : diffOfTexts("", content) };
    }),
  );

/** A command or an edit, whichever of its names and shapes the model used. Null for anything else. */
export function actionCall(toolCallId: string, name: string, input: unknown): ToolCall | null {
  if (name === PATCH_TOOL) {
    const files = patchFiles(PatchInput.safeParse(input).data ?? "");
    return files.length > 0 ? editCall(toolCallId, files) : null;
  }
  if (!COMMAND_TOOLS.has(name)) return null;
  const { cmd, command = cmd, ...rest } = CommandInput.safeParse(input).data ?? {};
  return command === undefined
    ? null
    : { type: "tool", toolCallId, name, input: { command, ...rest }, title: command };
}

/** The input of `update_plan`. */
export const PlanSteps = z
  .object({ plan: listOf(z.object({ step: z.string(), status: orElse(z.string(), "") })) })
  .transform(({ plan }) => tasksOf(plan.map(({ step, status }) => ({ title: step, status }))));
