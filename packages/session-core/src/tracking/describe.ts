import { MAIN_PANE, type Hold, type Pane, type Request, type Session, type Status } from "@ccgram/protocol";
import { isLeftover } from "../actions/leftovers.js";
import { sha256 } from "../digest.js";
import type { Segment } from "../feed/entries.js";
import type { BackendCapabilities, ShellReading } from "../ports/index.js";
import { programName } from "../processes/foreground.js";
import type { TranscriptTail } from "../transcripts/tail.js";
import { isGuest, type SessionRow } from "./memory.js";
import type { PaneObserver } from "./pane.js";

/** Everything that a look found. A Session is a pure function of it. */
export interface Observation {
  row: SessionRow;
  /** Why the terminal could not be looked at. */
  problem: string | null;
  main: PaneObserver | null;
  siblings: readonly PaneObserver[];
  segment: Segment | null;
  tail: TranscriptTail | null;
  shell: ShellReading | null;
  /** The name of the provider of plain shells. */
  shellProvider: string | null;
  requests: Request[];
  backend: BackendCapabilities;
  hostName: string;
  gitBranch: string | null;
}

export type Description = Omit<Session, "status" | "lastActivity"> & { status: Omit<Status, "since"> };

const SUSPENDED = "The agent is suspended. Type fg in its terminal to bring it back.";
const HOLD_MESSAGES: Record<Hold["reason"], string> = {
  starting: "The agent is still starting.",
  working: "The agent is working, and cannot safely take a prompt until it is done.",
  draft: "A half-typed draft stands in the agent's input box.",
  request: "The agent is waiting for an answer to a dialog.",
  no_agent: "No agent is running in this terminal.",
  unverified: "What runs in this terminal cannot be checked right now.",
};

/** Native pane ids are never sent. This one is stable, so a button can hold it. */
export function publicPaneId(pane: PaneObserver, main: PaneObserver | null): string {
  return pane === main ? MAIN_PANE : `p${sha256(pane.id).slice(0, 6)}`;
}

export function providerName({
  row,
  main,
  shell,
  shellProvider,
}: Pick<Observation, "row" | "main" | "shell" | "shellProvider">): string {
  const { launching, agent } = row.memory;
  if (row.gone) return agent?.provider ?? shellProvider ?? "unknown";
  if (main?.agent) return main.agent.name;
  if (launching) return launching.provider;
  if (agent?.leftAtMs === null) return agent.provider;
  if (!main) return "unknown";
  // A command that a followed shell runs is still that shell's.
  return (
    main.foreground?.provider?.name ??
    (shell?.marked || main.pane.shellName ? shellProvider : null) ??
    "unknown"
  );
}

/** The transcript is shown once it exists, and only while it is proved to be the running agent's. */
export function boundSegment({ main, segment }: Pick<Observation, "main" | "segment">): Segment | null {
  return segment?.mark && (!main?.agent || main.located.conversation?.id === segment.conversation.id)
    ? segment
    : null;
}

function statusOf({ row, problem, main, tail, shell, requests }: Observation): Description["status"] {
  const { launching, agent } = row.memory;
  if (row.gone) return { state: "dead", detail: null, source: "native" };
  if (problem !== null || !main) return { state: "unknown", detail: problem, source: "screen" };
  if (main.suspended) return { state: "unknown", detail: SUSPENDED, source: "native" };
  const request = requests.find(({ pane, blocking }) => pane === MAIN_PANE && blocking);
  if (request) return { state: "blocked", detail: request.title, source: request.source };
  if (main.agent) {
    const { state, source } = main.state(tail?.turn) ?? { state: "idle", source: "screen" };
    // Until a dialog is a request there is nothing to answer.
    const shown = state === "blocked" ? "working" : state;
    return { state: shown, detail: shown === "working" ? main.reading.detail : null, source };
  }
  if (launching) return { state: "starting", detail: null, source: "screen" };
  if (agent?.leftAtMs === null) return { state: "unknown", detail: null, source: "screen" };
  if (agent) return { state: "done", detail: "The agent has exited.", source: "screen" };
  if (shell?.running) return { state: "working", detail: shell.running.command, source: "screen" };
  return { state: main.foreground ? "idle" : "unknown", detail: null, source: "screen" };
}

function holdOf({ row, problem, main, tail }: Observation): Hold | null {
  const hold = (reason: Hold["reason"], message = HOLD_MESSAGES[reason]): Hold => ({ reason, message });
  if (row.gone) return hold("no_agent", "The terminal is gone.");
  if (problem !== null || !main) return hold("unverified", problem ?? undefined);
  if (main.suspended) return hold("no_agent", SUSPENDED);
  const { agent, foreground } = main;
  if (!agent || !foreground)
    return hold(
      row.memory.launching
        ? "starting"
        : foreground || row.memory.agent?.leftAtMs
          ? "no_agent"
          : "unverified",
    );
  if (foreground.guest) return hold("draft", `The agent has opened ${foreground.guest} in its terminal.`);
  if (main.dialog?.blocking || main.expectsDialog) return hold("request");
  const view = main.view(tail?.turn);
  // The next prompt erases a leftover, so it is in nobody's way.
  const draft = isLeftover(view.draft, row.memory.unentered) ? "" : view.draft;
  const reason = agent.input.hold({ ...view, draft }, foreground.processes);
  return reason && hold(reason);
}

function capabilitiesOf(observation: Observation): string[] {
  const { row, problem, main, shell, requests, backend } = observation;
  if (row.gone) return [];
  const verified = problem === null && Boolean(main?.foreground);
  const atShell = verified && main?.foreground?.provider?.kind === "shell" && !row.memory.launching;
  const { agent } = row.memory;
  const offered = {
    "message.send": verified && Boolean(main?.agent),
    "run.interrupt": verified,
    "request.respond": verified && requests.some(({ options, freeText }) => options.length > 0 || freeText),
    "terminal.key": verified,
    "terminal.paste": verified,
    "session.close": true,
    "session.rename": verified,
    "session.resume":
      atShell && !main.suspended && Boolean(agent?.conversation) && (!shell?.marked || shell.atPrompt),
    "terminal.view": true,
    "terminal.split": verified && backend.split && !isGuest(row),
    "terminal.attach": problem === null && backend.attach,
    "shell.setup": atShell && !agent && !shell?.marked,
    "shell.run": verified && !main?.agent && !agent && Boolean(shell?.marked),
  };
  return Object.entries(offered).flatMap(([name, present]) => (present ? name : []));
}

function paneOf(pane: PaneObserver, { main, requests }: Observation): Pane {
  const id = publicPaneId(pane, main);
  const blocked = requests.some((request) => request.pane === id && request.blocking);
  return {
    id,
    title: programName(pane.foreground?.processes[0].argv ?? []),
    active: pane === main,
    focused: pane.pane.active,
    provider: pane.foreground?.provider?.name ?? "unknown",
    state: pane.pane.dead ? "dead" : blocked ? "blocked" : (pane.state()?.state ?? "idle"),
  };
}

export function describe(observation: Observation): Description {
  const { row, main, siblings, tail, shell } = observation;
  const { agent, launching } = row.memory;
  const segment = boundSegment(observation);
  const facts = main?.agent ? { ...tail?.facts, ...main.facts } : {};
  const provider = providerName(observation);
  const status = statusOf(observation);
  const mainPane = main
    ? paneOf(main, observation)
    : { id: MAIN_PANE, title: "", active: true, focused: true, provider };
  const shellName =
    main?.foreground?.provider?.kind === "shell" ? mainPane.title : (main?.pane.shellName ?? "");
  return {
    id: row.id,
    bindingVersion: Math.max(1, row.memory.bindingVersion),
    title: row.memory.title,
    host: observation.hostName,
    cwd: row.memory.cwd,
    gitBranch: observation.gitBranch,
    provider,
    conversation: segment && {
      id: segment.conversation.id,
      historyLimit: "full",
      historyGeneration: segment.generation,
    },
    status,
    approvalMode: (launching ?? agent)?.yolo ? "yolo" : "default",
    panes: [{ ...mainPane, state: status.state }, ...siblings.map((pane) => paneOf(pane, observation))],
    openRequests: observation.requests,
    capabilities: capabilitiesOf(observation),
    model: facts.model ?? null,
    context: facts.context
      ? { ...facts.context, limitTokens: facts.context.limitTokens ?? facts.contextLimitTokens ?? null }
      : null,
    tasks: facts.tasks ?? [],
    subagents: [...(tail?.subagents.values() ?? [])],
    mode: facts.mode ?? null,
    hold: holdOf(observation),
    warning: (main?.agent && main.located.unproved) || null,
    formerAgent:
      agent && agent.leftAtMs !== null && !launching
        ? { provider: agent.provider, conversationId: agent.conversation?.id ?? null }
        : null,
    shell:
      provider === observation.shellProvider && !row.gone
        ? { marked: Boolean(shell?.marked), name: shellName, running: shell?.running ?? null }
        : null,
    scope: row.memory.scope,
    remoteControlUrl: facts.remoteControlUrl ?? null,
  };
}
