import type { AgentProvider, Located } from "@ccgram/session-core/ports";
import { newestFiles } from "../shared/past.js";
import { plainRows } from "../shared/rows.js";
import { createScreenProof, writtenSinceStart } from "../shared/screen-proof.js";
import type { ProviderSettings } from "../shared/settings.js";
import type { PiExtension, Report } from "./extension.js";
import { findFrame } from "./screen.js";
import { idOf, transcriptsOf } from "./sessions.js";
import { piTranscript } from "./transcript.js";

function reported({ id, path, state, model, context }: Report): Located {
  const used = context && { usedTokens: Math.round(context.tokens), limitTokens: context.contextWindow };
  const facts = { ...(model && { model }), ...(used && { context: used }) };
  if (path) return { conversation: { id, path }, state, facts };
  return {
    conversation: null,
    state,
    facts,
    unproved: "This Pi saves no conversation, so its replies are not relayed.",
  };
}

export function createPiLocator(
  { home, env }: ProviderSettings,
  extension: PiExtension,
): AgentProvider["locate"] {
  const proveByScreen = createScreenProof({
    format: piTranscript,
    chatRows(text) {
      const rows = plainRows({ text });
      return rows.slice(0, findFrame(rows)?.top ?? 0);
    },
    // Only colour sets a prompt apart.
    promptMarker: /(?!)/,
    banner: null,
    advice: "Run `ccgram hook --install --provider pi`, then /reload in Pi.",
  });

  return async (context) => {
    const [process] = context.processes;
    const watch = process?.pid ? [extension.reportPath(process)] : [];
    const report = process?.pid ? await extension.readReport(process) : undefined;
    if (report) return { ...reported(report), watch };
    const { native } = context;
    if (native?.kind === "path")
      return { conversation: { id: idOf(native.value), path: native.value }, state: null, watch };

    const { folder, pattern } = transcriptsOf(
      home,
      (name) => context.variable(name) ?? env[name],
      context.cwd,
    );
    const files = (await newestFiles(folder, pattern)).map((file) => ({ ...file, id: idOf(file.path) }));
    const named = files.find(({ id }) => id === native?.value);
    if (named) return { conversation: { id: named.id, path: named.path }, state: null, watch };
    const verdict = await proveByScreen(context, {
      cue: "",
      isWorking: false,
      recent: writtenSinceStart(files, context),
    });
    return { ...verdict, state: null, watch: [...watch, folder] };
  };
}
