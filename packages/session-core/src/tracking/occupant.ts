import { stripVTControlCharacters } from "node:util";
import type { Follower } from "../feed/follower.js";
import { findAgent, findShell } from "../find-provider.js";
import type { ShellReading, ShellSupport } from "../ports/index.js";
import type { FeedContent } from "../sessions.js";
import { latestPast } from "../scheduling/clock.js";
import type { SessionRow } from "./memory.js";
import type { PaneObserver } from "./pane.js";
import type { Publisher } from "./publisher.js";
import type { Services } from "./services.js";

const LAUNCH_TIMEOUT_MS = 20_000;
const SCROLLBACK_LINES = 2000;

interface OwnSession {
  row: SessionRow;
  follower: Follower;
  publisher: Pick<Publisher, "save" | "publish">;
  lookAgain(withinMs: number): void;
}

/** Follows whatever occupies a session's own pane into its memory and its feed: an agent, a shell or a launch. */
export class Occupant {
  shell: ShellReading | null = null;

  constructor(
    private readonly session: OwnSession,
    private readonly services: Services,
  ) {}

  async followAgent(main: PaneObserver): Promise<void> {
    const { memory } = this.session.row;
    const { agent, foreground, located, hooked } = main;
    const previous = memory.agent;
    if (main.suspended) return;
    // An unknown foreground is not proof that the agent has gone.
    const known = foreground !== null || main.pane.dead || main.pane.shellName !== undefined;
    if (previous?.leftAtMs === null && known && previous.identity !== foreground?.identity) {
      await this.session.follower.leave();
      previous.leftAtMs = Date.now();
      if (!agent) this.#noteEnd([]);
    }
    if (!agent || !foreground) return;

    const [top] = foreground.processes;
    const same = previous?.identity === foreground.identity;
    // A program that sets its own title hides the arguments that it was launched with.
    const knownYolo = same
      ? previous.yolo
      : memory.launching?.provider === agent.name && memory.launching.yolo;
    const reopens = memory.launching?.reopens ?? (same ? previous.reopens : undefined);
    memory.launching = null;
    memory.agent = {
      provider: agent.name,
      reopens,
      identity: foreground.identity,
      cwd: memory.cwd,
      hooked: main.hooked,
      leftAtMs: null,
      yolo: knownYolo || agent.isYolo(top.argv),
      conversation: located.conversation ?? (same ? previous.conversation : null),
    };
    // A start time is reckoned back from the clock, and jumps with it. Only a first conversation needs it.
    const sinceMs = latestPast(memory.watchedSinceMs, same && previous.conversation ? null : top.startedAtMs);
    for (const { conversation, atMs } of previous ? this.services.missedConversations(foreground) : []) {
      await this.session.follower.follow(agent, conversation, sinceMs, atMs);
      memory.agent.hooked = main.hooked = conversation;
      this.session.lookAgain(0);
    }
    // What was located before those hooks were heard may be out of date.
    if (located.conversation && main.hooked === hooked)
      await this.session.follower.follow(agent, located.conversation, sinceMs);
  }

  async followShell(main: PaneObserver): Promise<void> {
    const { memory } = this.session.row;
    const provider = findShell(this.services.providers);
    const followed = provider && !main.agent && !memory.launching;
    this.shell = followed ? await this.#readShell(main, provider.shell) : null;
    memory.shell = this.shell?.state ?? null;
    // After an agent, the shell's output is the agent's own screen.
    const finished = memory.agent ? [] : (this.shell?.finished ?? []);
    if (finished.length === 0) return;
    const runs = finished.map((run): FeedContent => ({
      type: "shell",
      ...run,
      actionId: this.services.deliveries.claimCommand(this.session.row.id, run.command),
    }));
    this.session.follower.note(runs, () => this.session.publisher.save());
  }

  watchLaunch(main: PaneObserver): void {
    const { launching } = this.session.row.memory;
    if (!launching) return;
    const ageMs = Date.now() - launching.atMs;
    const provider = this.services.providers.find(({ name }) => name === launching.provider);
    if (provider?.kind === "shell" && (main.foreground?.provider === provider || main.pane.shellName)) {
      this.session.row.memory.launching = null;
    } else if (ageMs < LAUNCH_TIMEOUT_MS) {
      this.session.lookAgain(ageMs < 3000 ? 50 : 500);
    } else {
      const screen = stripVTControlCharacters(main.screen.text)
        .trimEnd()
        .split("\n")
        .slice(-8)
        .join("\n")
        .trim();
      this.giveUpLaunch();
      const text = `${provider?.label ?? launching.provider} did not start. Its terminal shows:\n${screen}`;
      this.#noteEnd([{ type: "notice", level: "error", text }]);
    }
  }

  /** Whoever reads the end asks for the session next, so that must not go on showing the agent. */
  #noteEnd(before: FeedContent[]): void {
    this.session.follower.note([...before, { type: "ended", what: "agent" }], () =>
      this.session.publisher.save(),
    );
    this.session.publisher.publish();
  }

  /** Remembers the launch as an agent that has left, so that it can be tried again. */
  giveUpLaunch(): void {
    const { memory } = this.session.row;
    if (!memory.launching) return;
    const { provider, yolo } = memory.launching;
    memory.launching = null;
    if (memory.agent?.provider === provider || !findAgent(this.services.providers, provider)) return;
    memory.agent = {
      provider,
      yolo,
      identity: "",
      cwd: memory.cwd,
      conversation: null,
      hooked: null,
      leftAtMs: Date.now(),
    };
  }

  /** Only a prompt that carries the marker is followed, so the output of a user's other terminals is never stored. */
  async #readShell(main: PaneObserver, shell: ShellSupport): Promise<ShellReading | null> {
    const state = this.session.row.memory.shell;
    if (state === null && !shell.read(stripVTControlCharacters(main.screen.text), null).marked) return null;
    const { text } = await this.services.multiplexer.capture(main.ref, { scrollbackLines: SCROLLBACK_LINES });
    return shell.read(text, state);
  }
}
