import type { Session } from "@ccgram/protocol";
import { digestOf } from "../digest.js";
import type { Follower } from "../feed/follower.js";
import { findShell } from "../find-provider.js";
import type { ShellReading } from "../ports/index.js";
import { OpenRequests } from "../requests/open-requests.js";
import { branchOf } from "../workspace/branch.js";
import { Announcer } from "./announcer.js";
import { boundSegment, describe, providerName, type Observation } from "./describe.js";
import type { SessionRow } from "./memory.js";
import type { Services } from "./services.js";
import type { TerminalObserver } from "./terminal.js";

/** The parts of a tracker that a look fills in. */
interface Findings {
  row: SessionRow;
  terminal: TerminalObserver;
  follower: Follower;
  shell(): ShellReading | null;
  problem(): string | null;
}

/** Changes whenever input that was meant for the session as it was could land somewhere else. */
function bindingOf(observation: Observation): string {
  const { row, main, problem } = observation;
  const segment = boundSegment(observation);
  return digestOf([
    // A pane that has moved is still the same place.
    main?.pane.key ?? row.target,
    row.gone,
    providerName(observation),
    main?.located.conversation?.id,
    segment?.conversation.id,
    segment?.generation,
    row.memory.pane,
    main?.foreground?.identity,
    problem === null,
  ]);
}

/** The second half of a look: turns what was found into a session and its requests, stores it, and tells of it. */
export class Publisher {
  readonly requests: OpenRequests;
  readonly #announcer: Announcer;
  #saved = "";

  constructor(
    private readonly findings: Findings,
    private readonly services: Services,
  ) {
    const { row, terminal } = findings;
    this.#announcer = new Announcer(services);
    this.requests = new OpenRequests(row.id, row.memory.requests, services.hub, (paneId, atMs) => {
      const pane = terminal.find(paneId);
      if (pane?.asks?.atMs === atMs) pane.asks = null;
    });
  }

  get session(): Session {
    return this.#announcer.session ?? this.#announce(this.#observation());
  }

  /** Whether adapters know of it. */
  get listed(): boolean {
    return this.#announcer.listed;
  }

  publish(): void {
    const { row, terminal, follower } = this.findings;
    const { memory } = row;
    const observation = this.#observation();
    const { main, problem } = observation;
    const binding = bindingOf(observation);
    if (binding !== memory.binding)
      Object.assign(memory, { binding, bindingVersion: memory.bindingVersion + 1 });

    this.requests.reconcile(
      problem === null ? terminal.dialogs : [],
      memory.bindingVersion,
      !problem && main?.state()?.state === "idle" ? "turn_ended" : "vanished",
    );
    memory.requests = this.requests.remembered;
    this.save();
    const { status } = this.#announce({ ...observation, requests: this.requests.all });
    follower.seeState(status.state);
  }

  /** Writes the row, unless it is as last written. */
  save(): void {
    const { row } = this.findings;
    const text = JSON.stringify(row);
    if (text !== this.#saved) this.services.rows.save(row);
    this.#saved = text;
  }

  #observation(): Observation {
    const { findings, services } = this;
    const { row, terminal, follower } = findings;
    return {
      row,
      main: terminal.main,
      shell: findings.shell(),
      problem: findings.problem(),
      siblings: terminal.panes.filter((pane) => pane !== terminal.main),
      segment: follower.segment,
      tail: follower.tail,
      requests: this.requests.all,
      shellProvider: findShell(services.providers)?.name ?? null,
      backend: services.multiplexer.capabilities,
      hostName: services.hostName,
      gitBranch: row.memory.cwd ? branchOf(row.memory.cwd) : null,
    };
  }

  #announce(observation: Observation): Session {
    const { row, terminal, follower } = this.findings;
    const offered = this.listed || row.memory.scope !== "available" || terminal.target?.hidden === false;
    return this.#announcer.update(describe(observation), {
      listed: offered && !row.gone,
      lastMessageMs: follower.lastPublishedMs,
    });
  }
}
