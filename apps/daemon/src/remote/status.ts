import type { SessionDiagnostics } from "@ccgram/session-core";
import { version } from "../installation.js";
import { backendName } from "../run/backends.js";
import type { Configuration } from "../settings/load.js";
import { askDaemon } from "./report.js";
import { oneLine } from "./text.js";

export interface Status {
  version: string;
  directory: string;
  running: boolean;
  pid: number | null;
  backend: { name: string; problem: string | null };
  /** Null when Telegram is off. */
  telegram: { problem: string | null; homeChatId: number | null } | null;
  urls: readonly string[];
  sessions: {
    id: string;
    title: string;
    provider: string;
    state: string;
    topics: { chatId: number; threadId: number; waiting: number }[];
  }[];
  diagnostics: SessionDiagnostics[];
}

export async function readStatus(configuration: Configuration): Promise<Status> {
  const { directory } = configuration;
  const report = await askDaemon(directory);
  const topics = report?.telegram?.topics ?? [];
  const live = (report?.sessions ?? []).map(({ id, title, provider, status }) => ({
    id,
    title,
    provider,
    state: status.state,
  }));
  const gone = topics
    .filter(({ sessionId }) => !live.some(({ id }) => id === sessionId))
    .map(({ sessionId, title }) => ({
      id: sessionId,
      title: title ?? sessionId,
      provider: "",
      state: "dead",
    }));
  return {
    version: report?.version ?? version(),
    directory,
    running: report !== null,
    pid: report?.pid ?? null,
    backend: {
      name: report?.host.backend.name ?? backendName(configuration),
      problem: report?.host.backend.problem ?? null,
    },
    telegram: report?.telegram
      ? { problem: report.telegram.problem, homeChatId: report.telegram.homeChatId }
      : null,
    urls: report?.urls ?? [],
    sessions: [...live, ...new Map(gone.map((session) => [session.id, session])).values()].map((session) => ({
      ...session,
      topics: topics
        .filter(({ sessionId }) => sessionId === session.id)
        .map(({ chatId, threadId, backlog }) => ({ chatId, threadId, waiting: backlog?.items ?? 0 })),
    })),
    diagnostics: report?.diagnostics ?? [],
  };
}

export function describeStatus({
  version,
  directory,
  pid,
  backend,
  telegram,
  urls,
  sessions,
}: Status): string {
  const head = [
    `ccgram ${version}, ${pid === null ? "not running" : `running (pid ${pid})`}`,
    `Folder:    ${directory}`,
    `Backend:   ${backend.name}${backend.problem ? ` (${oneLine(backend.problem)})` : ""}`,
  ];
  if (pid === null) return head.join("\n");
  const width = Math.max(0, ...sessions.map(({ title }) => oneLine(title).length));
  return [
    ...head,
    `Telegram:  ${telegram ? oneLine(telegram.problem ?? "connected") : "off"}`,
    ...urls.map((url) => `Console:   ${url}`),
    `Sessions:  ${sessions.length}`,
    ...sessions.map(({ title, provider, state, topics }) => {
      const bound = topics.map(
        ({ threadId, waiting }) => `topic ${threadId}${waiting ? ` (${waiting} waiting)` : ""}`,
      );
      return `  ${oneLine(title).padEnd(width)}  ${provider.padEnd(11)}  ${state.padEnd(8)}  ${bound.join(", ") || "no topic"}`;
    }),
  ].join("\n");
}
