import { dirname, join } from "node:path";
import type { AgentState, Conversation, LocateContext, Located } from "@ccgram/session-core/ports";
import { flagValue, hasFlag } from "../shared/argv.js";
import { newestFiles } from "../shared/past.js";
import { plainRows } from "../shared/rows.js";
import { createScreenProof, writtenSinceStart } from "../shared/screen-proof.js";
import { agentFolder } from "../shared/settings.js";
import { candidatesOf, CHAT_FILES, chatsFolder } from "./chats.js";
import { BANNER, findInputBox } from "./frames.js";
import { geminiTranscript } from "./transcript.js";

const TITLE_STATES: Readonly<Record<string, AgentState>> = {
  "◇": "idle",
  "✦": "working",
  "⏲": "working",
  "✋": "blocked",
};
const MAX_LISTED = 32;

/** A resume also makes a new file with the same id, which does not last. The oldest is the real one. */
async function withId(folder: string, id: string): Promise<Conversation | null> {
  const files = (await newestFiles(folder, CHAT_FILES)).filter(({ path }) =>
    path.endsWith(`-${id.slice(0, 8)}.jsonl`),
  );
  const paths = (await candidatesOf(files)).filter((file) => file.id === id).map(({ path }) => path);
  // A second file of the same minute has a counter in its name.
  const minute = (path: string): string => path.replace(/(T\d\d-\d\d)-[^/]*$/, "$1");
  const [path] = paths.sort((a, b) => minute(a).localeCompare(minute(b)) || a.length - b.length);
  return path ? { id, path } : null;
}

export function createLocator(
  home: string,
  geminiHome: string,
): (context: LocateContext) => Promise<Located> {
  const proveByScreen = createScreenProof({
    format: geminiTranscript,
    chatRows(text) {
      const rows = plainRows({ text });
      return rows.slice(0, findInputBox(rows)?.start);
    },
    promptMarker: /^ ?> /,
    banner: BANNER,
    advice:
      "Send a message that no other Gemini window shows, or run `ccgram hook --install --provider gemini`.",
  });

  return async (context) => {
    const { hooked, current, native, title } = context;
    const state = TITLE_STATES[title.trimStart()[0] ?? ""] ?? null;
    if (hooked) {
      if (current?.id === hooked.id) return { conversation: current, state };
      return { conversation: (await withId(dirname(hooked.path), hooked.id)) ?? hooked, state };
    }

    const ownHome = context.variable("GEMINI_CLI_HOME");
    const root = ownHome ? join(agentFolder(home, ownHome, "."), ".gemini") : geminiHome;
    const folder = await chatsFolder(root, context.cwd);
    const argv = context.processes[0]?.argv ?? [];
    const watch = [folder, join(root, "projects.json")];
    const files = await newestFiles(folder, CHAT_FILES);
    const recent = await candidatesOf(writtenSinceStart(files, context).slice(0, MAX_LISTED));
    const verdict = await proveByScreen(context, {
      cue: String(state),
      isWorking: state === "working",
      recent,
      ...(hasFlag(argv, "-r", "--resume") && { all: () => candidatesOf(files.slice(0, MAX_LISTED)) }),
    });
    if (verdict.conversation) return { ...verdict, state, watch };
    // The arguments name only the first conversation, so they count until a later one has been begun.
    const id = native?.kind === "id" ? native.value : flagValue(argv, "--session-id", "-r", "--resume");
    const isAlone = recent.every((file) => file.id === id || context.isClaimed(file.id));
    const named = id && !current && isAlone ? await withId(folder, id) : null;
    return { ...(named ? { conversation: named } : verdict), state, watch };
  };
}
