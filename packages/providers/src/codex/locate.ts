import { join, resolve } from "node:path";
import type { AgentState, Conversation, LocateContext, Located } from "@ccgram/session-core/ports";
import { flagValue, hasFlag } from "../shared/argv.js";
import { plainRows } from "../shared/rows.js";
import { createScreenProof, writtenSinceStart, type Candidate } from "../shared/screen-proof.js";
import { agentFolder } from "../shared/settings.js";
import { findComposer } from "./composer.js";
import { holdsThread, recentDays, type Rollouts } from "./rollouts.js";
import { codexTranscript } from "./transcript.js";

/** Puts the first 29 characters of the thread's id in the title, from launch on and after `/clear`. */
export const TITLE_SETTING = 'tui.terminal_title=["activity","thread-id","project"]';

const THREAD_ID = /(?:^|[|\u2800-\u28ff] )([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{5,12})(?:\.\.\.)?(?: \||$)/;
const SPINNER = /^[\u2800-\u28ff]/;
const ACTION_REQUIRED = /^\[ [!.] \] Action Required/;

async function stateOf(context: LocateContext, argv: readonly string[]): Promise<AgentState | null> {
  const { title, cwd } = context;
  if (SPINNER.test(title)) return "working";
  // A question that Codex does not wait for sets the same title, but leaves the input box in place.
  if (ACTION_REQUIRED.test(title)) {
    return findComposer(plainRows({ text: await context.screen() })) ? "working" : "blocked";
  }
  // No spinner means idle only in a title that would have shown one: ours, or the default.
  const isDefault =
    !THREAD_ID.test(title) && title !== "" && cwd.split("/").includes(title.split(" | ").at(-1) ?? "");
  return isDefault || (argv.includes(TITLE_SETTING) && THREAD_ID.test(title)) ? "idle" : null;
}

export function createLocator(
  home: string,
  codexHome: string,
  rollouts: Rollouts,
): (context: LocateContext) => Promise<Located> {
  const proveByScreen = createScreenProof({
    format: codexTranscript,
    chatRows(text) {
      const rows = plainRows({ text });
      return rows.slice(0, findComposer(rows)?.start);
    },
    promptMarker: /^› /,
    banner: /^[ │]*>_ OpenAI Codex/,
    advice: "Send a message that no other Codex window shows.",
  });

  return async (context) => {
    const { current, native, title } = context;
    const argv = context.processes[0]?.argv ?? [];
    const folder = join(agentFolder(home, context.variable("CODEX_HOME"), codexHome), "sessions");
    const state = await stateOf(context, argv);
    const watch = recentDays().map((day) => join(folder, day));
    const mayBeOld = state === "working" || argv.includes("resume");

    async function withId(prefix: string, isOld: boolean): Promise<Conversation | null> {
      if (current?.id.startsWith(prefix)) return current;
      const files = (await rollouts.files(folder, isOld ? "all" : "recent")).filter((file) =>
        holdsThread(file, prefix),
      );
      const [found, another] = await rollouts.candidates(files, ({ id }) => id.startsWith(prefix));
      return found && !another ? { id: found.id, path: found.path } : null;
    }

    const titled = THREAD_ID.exec(title)?.[1];
    if (titled) {
      if (context.hooked?.id.startsWith(titled)) return { conversation: context.hooked, state };
      // An id begins with the time at which its thread did. The file appears at the first prompt.
      const beganMs = Number.parseInt(titled.replace("-", "").slice(0, 12), 16);
      const isOld = mayBeOld || beganMs < (context.processes[0]?.startedAtMs ?? 0) - 2000;
      const conversation = await withId(titled, isOld);
      return { conversation, state, ...(conversation ? {} : { watch }) };
    }
    if (context.hooked) return { conversation: context.hooked, state };

    // A backend learns the thread from hooks too, which under the daemon can name the wrong pane.
    const named = native?.kind === "id" ? await withId(native.value, true) : null;
    if (named && !(await rollouts.thread(named.path))?.isOnDaemon) return { conversation: named, state };

    const cwd = resolve(context.cwd, flagValue(argv, "-C", "--cd") ?? ".");
    async function list(reach: "recent" | "all"): Promise<Candidate[]> {
      const files = await rollouts.files(folder, reach);
      const isResumed = reach === "all" && argv.includes("resume");
      return rollouts.candidates(
        isResumed ? files.slice(0, 200) : writtenSinceStart(files, context),
        (thread) =>
          [cwd, context.cwd].includes(thread.cwd) || hasFlag(argv, "--worktree") || argv.includes("resume"),
      );
    }
    const recent = await list("recent");
    const cue = `${state} ${title.replace(SPINNER, "").replace(ACTION_REQUIRED, "")}`;
    const verdict = await proveByScreen(context, {
      cue,
      isWorking: state === "working",
      recent,
      all: () => list("all"),
    });
    return { ...verdict, state, watch };
  };
}
