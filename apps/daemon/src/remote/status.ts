import type { SessionDiagnostics } from "@ccgram/session-core";
import type { RememberedTopic } from "@ccgram/telegram-adapter/setup";
import { version } from "../installation.js";
import { backendName, peekAtBackend } from "../run/multiplexer.js";
import type { DaemonReport } from "../run/report.js";
import { problemsWith, type Configuration } from "../settings/load.js";
import { askDaemon } from "./report.js";
import { oneLine } from "./text.js";

interface Status {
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
    /** Empty, and the state only `alive`, `dead` or `unknown`, while no daemon runs. */
    provider: string;
    state: string;
    topics: { chatId: number; threadId: number; waiting: number | null }[];
  }[];
  diagnostics: SessionDiagnostics[];
}

interface View {
  backend: Status["backend"];
  live: Omit<Status["sessions"][number], "topics">[];
  topics: (RememberedTopic & { waiting: number | null })[];
}

function viewOfDaemon({ host, sessions, telegram }: DaemonReport): View {
  return {
    backend: { name: host.backend.name, problem: host.backend.problem },
    live: sessions.map(({ id, title, provider, status }) => ({ id, title, provider, state: status.state })),
    topics: (telegram?.topics ?? []).map((topic) => ({ ...topic, waiting: topic.backlog?.items ?? 0 })),
  };
}

/** The backend's windows, matched with what the last daemon kept. */
async function viewWithoutDaemon(configuration: Configuration): Promise<View> {
  const [wrongBackend] = problemsWith(configuration, "CCGRAM_MULTIPLEXER");
  if (wrongBackend) throw new Error(wrongBackend);
  const [{ targets, problem }, { rememberedSessions }, { rememberedTopics }] = await Promise.all([
    peekAtBackend(configuration),
    import("@ccgram/session-core"),
    import("@ccgram/telegram-adapter/setup"),
  ]);
  const remembered = rememberedSessions(configuration.directory);
  const ids = new Map(remembered.map(({ id, target }) => [target, id]));
  const pinned = new Map(remembered.map(({ id, pane }) => [pane, id]));
  const topics = rememberedTopics(configuration.directory).map((topic) => ({ ...topic, waiting: null }));
  const live = targets
    .filter(({ hidden }) => !hidden)
    .flatMap(({ key, name, panes }) => {
      // A session goes with its pane, so a window can hold several.
      const here = panes.flatMap((pane) => (pane.key && pinned.get(pane.key)) || []);
      const sessionIds = here.length > 0 ? here : [ids.get(key.toLowerCase()) ?? key];
      return sessionIds.map((id) => ({ id, title: name, provider: "", state: "alive" }));
    });
  return { backend: { name: backendName(configuration), problem }, live, topics };
}

export async function readStatus(configuration: Configuration): Promise<Status> {
  const { directory } = configuration;
  const report = await askDaemon(directory);
  const { backend, live, topics } = report ? viewOfDaemon(report) : await viewWithoutDaemon(configuration);
  const gone = topics
    .filter(({ sessionId }) => !live.some(({ id }) => id === sessionId))
    .map(({ sessionId, title }) => ({
      id: sessionId,
      title: title ?? sessionId,
      provider: "",
      state: backend.problem ? "unknown" : "dead",
    }));
  return {
    version: report?.version ?? version(),
    directory,
    running: report !== null,
    pid: report?.pid ?? null,
    backend,
    telegram: report?.telegram
      ? { problem: report.telegram.problem, homeChatId: report.telegram.homeChatId }
      : null,
    urls: report?.urls ?? [],
    sessions: [...live, ...new Map(gone.map((session) => [session.id, session])).values()].map((session) => ({
      ...session,
      topics: topics
        .filter(({ sessionId }) => sessionId === session.id)
        .map(({ chatId, threadId, waiting }) => ({ chatId, threadId, waiting })),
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
  const width = Math.max(0, ...sessions.map(({ title }) => oneLine(title).length));
  return [
    ...head,
    ...(pid === null ? [] : [`Telegram:  ${telegram ? oneLine(telegram.problem ?? "connected") : "off"}`]),
    ...urls.map((url) => `Console:   ${url}`),
    `Sessions:  ${sessions.length}`,
    ...sessions.map(({ title, provider, state, topics }) => {
      const bound = topics.map(
        ({ threadId, waiting }) => `topic ${threadId}${waiting ? ` (${waiting} waiting)` : ""}`,
      );
      const agent = pid === null ? "" : `${provider.padEnd(11)}  `;
      return `  ${oneLine(title).padEnd(width)}  ${agent}${state.padEnd(8)}  ${bound.join(", ") || "no topic"}`;
    }),
  ].join("\n");
}
