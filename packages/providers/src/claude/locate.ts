import { access, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Task } from "@ccgram/protocol";
import type { AgentState, Conversation, LocateContext, Located } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lenient } from "../shared/entries.js";
import { readJson } from "../shared/files.js";
import { isWrittenBy, Writer } from "../shared/process-files.js";
import { agentFolder, type ProviderSettings } from "../shared/settings.js";
import { taskStatus } from "../shared/tasks.js";

const FileName = z.string().regex(/^[\w-]+$/);

const PidFile = Writer.extend({
  sessionId: FileName,
  cwd: lenient(z.string()),
  status: lenient(z.string()),
  bridgeSessionId: lenient(FileName.nullable()),
});
type PidFile = z.infer<typeof PidFile>;

const TaskFile = z.object({
  id: z.string(),
  subject: z.string(),
  status: z.string(),
  owner: lenient(z.string()),
  blockedBy: z.array(z.string()).catch([]),
});

const STATES = new Map<string | undefined, AgentState>([
  ["idle", "idle"],
  ["shell", "idle"],
  ["busy", "working"],
  ["waiting", "blocked"],
]);

const MAX_FOLDER_NAME = 200;

/** The folder under `projects` for a working directory. Claude shortens a long name with this hash. */
export function projectName(cwd: string): string {
  const path = cwd.normalize("NFC");
  const name = path.replace(/[^a-zA-Z0-9]/g, "-");
  if (name.length <= MAX_FOLDER_NAME) return name;
  const hash = path.split("").reduce((sum, unit) => (Math.imul(sum, 31) + unit.charCodeAt(0)) | 0, 0);
  return `${name.slice(0, MAX_FOLDER_NAME)}-${Math.abs(hash).toString(36)}`;
}

export function configFolder({ home, env }: ProviderSettings): string {
  return agentFolder(home, env["CLAUDE_CONFIG_DIR"], ".claude");
}

function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}

async function readTasks(folder: string): Promise<Task[] | undefined> {
  const names = await readdir(folder).catch(() => undefined);
  if (!names) return undefined;
  const files = await Promise.all(
    names.filter((name) => /^[^.].*\.json$/.test(name)).map((name) => readJson(join(folder, name))),
  );
  return files
    .flatMap((file) => TaskFile.safeParse(file).data ?? [])
    .map(({ id, subject, status, owner, blockedBy }) => ({
      id,
      title: subject,
      status: taskStatus(status),
      owner: owner ?? null,
      blockedBy,
    }))
    .sort((a, b) => Number(a.id) - Number(b.id));
}

async function conversationOf(
  id: string,
  cwd: string,
  config: string,
  context: LocateContext,
): Promise<Conversation> {
  const projects = join(config, "projects");
  const known = [context.current, context.hooked].flatMap((other) => (other?.id === id ? other.path : []));
  const expected = join(projects, projectName(cwd), `${id}.jsonl`);
  for (const path of new Set([...known, expected])) if (await exists(path)) return { id, path };

  // It was resumed from another folder, or has moved with a worktree. An unwritten one is looked for once.
  if (context.current?.id !== id || context.current.path !== expected) {
    const paths = (await readdir(projects).catch(() => [])).map((name) =>
      join(projects, name, `${id}.jsonl`),
    );
    const path = paths[(await Promise.all(paths.map(exists))).indexOf(true)];
    if (path) return { id, path };
  }
  return { id, path: known.at(-1) ?? expected };
}

async function withoutPidFile(config: string, context: LocateContext): Promise<Conversation | null> {
  const { hooked, native, current, cwd } = context;
  if (hooked) return hooked;
  if (native?.kind === "path") return { id: basename(native.value, ".jsonl"), path: native.value };
  if (native && FileName.safeParse(native.value).success)
    return conversationOf(native.value, cwd, config, context);
  return current;
}

export async function locateClaude(settings: ProviderSettings, context: LocateContext): Promise<Located> {
  const own = agentFolder(
    context.variable("HOME") ?? settings.home,
    context.variable("CLAUDE_CONFIG_DIR"),
    ".claude",
  );
  const candidates = [...new Set([own, configFolder(settings)])].flatMap((config) =>
    context.processes
      .filter((process) => process.pid !== null)
      .map((process) => ({ config, process, path: join(config, "sessions", `${process.pid}.json`) })),
  );
  let found: { config: string; path: string; file: PidFile } | undefined;
  for (const candidate of candidates) {
    const file = PidFile.safeParse(await readJson(candidate.path)).data;
    if (!file || !(await isWrittenBy(file, candidate.process))) continue;
    found = { ...candidate, file };
    break;
  }

  const { config = own, file } = found ?? {};
  const watch = (found ? [found] : candidates).map(({ path }) => path);
  const conversation = file
    ? await conversationOf(file.sessionId, file.cwd ?? context.cwd, config, context)
    : await withoutPidFile(config, context);
  if (!conversation) {
    const isConversing = /^[●⏺] /m.test(await context.screen());
    const unproved =
      "This Claude Code does not say which conversation it holds. Run `ccgram hook --install`.";
    return { conversation, state: null, watch, ...(isConversing && { unproved }) };
  }

  const list = context.variable("CLAUDE_CODE_TASK_LIST_ID") || conversation.id;
  const taskFolder = join(config, "tasks", list.replace(/[^\w-]/g, "-"));
  const tasks = await readTasks(taskFolder);
  const bridge = file?.bridgeSessionId;
  return {
    conversation,
    state: STATES.get(file?.status) ?? null,
    watch: [...watch, taskFolder],
    facts: {
      ...(tasks && { tasks }),
      ...(bridge !== undefined && { remoteControlUrl: bridge && `https://claude.ai/code/${bridge}` }),
    },
  };
}
