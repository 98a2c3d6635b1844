import { randomUUID } from "node:crypto";
import { MAIN_PANE, ProtocolError, type Session } from "@ccgram/protocol";
import { eq } from "drizzle-orm";
import { GuardedKeyboard } from "../actions/keyboard.js";
import { asProtocolError } from "../failures.js";
import { findShell } from "../find-provider.js";
import type { Target } from "../ports/index.js";
import { SerialByKey } from "../scheduling/serial.js";
import { launches } from "../schema.js";
import type { Relaunch, StartSession } from "../sessions.js";
import type { Store } from "../store/index.js";
import type { Discovery } from "../tracking/discovery.js";
import { foldKey, newSessionId, type SessionRow } from "../tracking/memory.js";
import type { Services } from "../tracking/services.js";
import type { Tracker } from "../tracking/tracker.js";
import type { CoreWorkspace } from "../workspace/index.js";
import { inFolder, typeLaunch } from "./in-shell.js";
import type { LaunchPlan } from "./plan.js";
import { Planner } from "./planner.js";
import type { TwinGuard } from "./twins.js";

/** Nobody is at the desk to close an editor that a tool opens. */
const LAUNCH_ENV = { EDITOR: "true", VISUAL: "true" };
const SHELL_READY_MS = 5000;

type Launch = typeof launches.$inferSelect;

/** Starts sessions. A launch is stored first and tags its terminal, so a crash or a repeat leaves no twin. */
export class Launcher {
  readonly #serial = new SerialByKey();
  readonly #planner: Planner;

  constructor(
    private readonly store: Store,
    private readonly services: Services,
    private readonly discovery: Discovery,
    private readonly twins: TwinGuard,
    private readonly workspace: () => Promise<CoreWorkspace>,
  ) {
    this.#planner = new Planner(services, discovery, workspace);
  }

  create(options: StartSession): Promise<Session> {
    const id = options.id?.toLowerCase() ?? randomUUID();
    return this.#serial.run(id, async () => {
      const earlier = await this.#earlier(id);
      if (earlier) return this.#repeat(earlier);
      const plan = await this.#planner.plan(options);
      return this.twins.run(plan.reopens, () => this.#open(this.#record(id, newSessionId(), plan)));
    });
  }

  relaunch(sessionId: string, options: Relaunch): Promise<Session> {
    return this.#serial.run(sessionId, async () => {
      const earlier = await this.#earlier(options.id);
      if (earlier) return this.#repeat(earlier);
      await this.discovery.refresh();
      const tracker = this.discovery.require(sessionId);
      return tracker.input.run(() => this.#relaunch(tracker, options));
    });
  }

  /** The session for a terminal that was made just before a crash. */
  claim(target: Target): SessionRow | null {
    const launch = target.tag === null ? undefined : this.#find(target.tag);
    return launch && !launch.done ? this.#bind(launch, target) : null;
  }

  idle(): Promise<void> {
    return this.#serial.idle();
  }

  #find(id: string): Launch | undefined {
    return this.store.select().from(launches).where(eq(launches.id, id)).get();
  }

  /** An unfinished launch may have made its terminal, which a listing then claims. */
  async #earlier(id: string): Promise<Launch | undefined> {
    if (this.#find(id)?.done === false) await this.discovery.refresh();
    return this.#find(id);
  }

  async #repeat(launch: Launch): Promise<Session> {
    if (launch.done) return this.discovery.require(launch.sessionId).session;
    return this.twins.run(launch.plan.reopens, () => this.#open(launch));
  }

  #record(id: string, sessionId: string, plan: LaunchPlan, done = false): Launch {
    const launch = { id, sessionId, plan, done };
    this.store.insert(launches).values(launch).run();
    return launch;
  }

  async #relaunch(tracker: Tracker, options: Relaunch): Promise<Session> {
    await tracker.lookAtScreen();
    const { row, main, problem } = tracker;
    const { agent, launching, cwd, title } = row.memory;
    if (!row.gone && problem !== null) throw new ProtocolError("backend_unavailable", problem);
    if (launching || agent?.leftAtMs === null)
      throw new ProtocolError("session_busy", "An agent is already running in this session.");

    const provider = this.#planner.provider(
      options.provider ?? tracker.session.formerAgent?.provider ?? tracker.session.provider,
    );
    const directory = await (await this.workspace()).resolveDirectory(options.directory ?? agent?.cwd ?? cwd);
    const yolo = agent?.provider === provider.name && agent.yolo;
    const start = await this.#planner.start(provider, directory, { yolo, from: options.from });
    const plan: LaunchPlan = { ...start, name: title, worktree: null, workspaceId: null };

    const atShell =
      !row.gone &&
      main?.foreground?.provider?.kind === "shell" &&
      (!tracker.shell?.marked || tracker.shell.atPrompt);
    const keyboard =
      atShell && plan.command !== null && new GuardedKeyboard(tracker, main, this.services.multiplexer);
    return this.twins.run(plan.reopens, async () => {
      if (!keyboard) return this.#open(this.#record(options.id, tracker.id, plan));
      this.#record(options.id, tracker.id, plan, true);
      await typeLaunch(tracker, keyboard, plan);
      await tracker.look();
      return tracker.session;
    });
  }

  async #open(launch: Launch): Promise<Session> {
    const tracker = await this.discovery.whileCreating(async () => {
      const target = await this.#makeTerminal(launch);
      // A terminal that is busy with something else stays, as a session of its own.
      await this.discovery.find(launch.sessionId)?.close();
      const made = this.discovery.track(this.#bind(launch, target));
      await made.look({ target, at: performance.now() });
      return made;
    });
    if (launch.plan.command === null) await this.#markPrompt(tracker);
    return tracker.session;
  }

  async #makeTerminal({ id, plan }: Launch): Promise<Target> {
    const { multiplexer, logger } = this.services;
    const { worktree, name } = plan;
    const command = inFolder(plan.directory, plan.command);
    const native = worktree && multiplexer.capabilities.nativeWorktrees ? worktree : null;
    const own = native ? null : worktree;
    try {
      if (own) await (await this.workspace()).addWorktree(own);
      return await multiplexer.create({
        directory: native?.root ?? plan.directory,
        name,
        command,
        env: LAUNCH_ENV,
        tag: id,
        ...(plan.workspaceId !== null && { workspaceId: plan.workspaceId }),
        ...(native && { worktree: { branch: native.branch, path: native.path } }),
      });
    } catch (error) {
      if (own)
        await (
          await this.workspace()
        )
          .removeWorktree(own)
          .catch((err: unknown) => logger.warn({ err }, "could not remove an unused worktree"));
      throw asProtocolError(error);
    }
  }

  #bind({ id, sessionId, plan }: Launch, target: Target): SessionRow {
    const { rows, journal } = this.services;
    const { memory } = rows.byId(sessionId) ?? this.discovery.blankRow(sessionId);
    const row: SessionRow = {
      id: sessionId,
      target: foldKey(target.key),
      gone: false,
      memory: {
        ...memory,
        key: target.key,
        pane: null,
        title: target.name,
        cwd: plan.directory,
        shell: null,
        scope: memory.scope === "available" ? "created" : memory.scope,
        agent: plan.command === null ? null : memory.agent,
        launching: { provider: plan.provider, yolo: plan.yolo, reopens: plan.reopens, atMs: Date.now() },
      },
    };
    journal.atomically(() => {
      // Resuming a conversation can bring back an identity that a dead session still holds.
      const holder = rows.byTarget(target.key);
      if (holder && holder.id !== sessionId) rows.save({ ...holder, target: null });
      rows.save(row);
      this.store.update(launches).set({ done: true }).where(eq(launches.id, id)).run();
    });
    return row;
  }

  /** A shell of our own gets the marker unasked. If that fails, `shell.setup` stays on offer. */
  async #markPrompt(tracker: Tracker): Promise<void> {
    const { providers, multiplexer, logger } = this.services;
    const provider = findShell(providers);
    try {
      await tracker.input.run(async () => {
        const pane = tracker.pane(MAIN_PANE);
        const keyboard = (): GuardedKeyboard => new GuardedKeyboard(tracker, pane, multiplexer);
        const deadline = performance.now() + SHELL_READY_MS;
        // The screen shows the line that enters the folder before it shows an empty prompt.
        for (let tried = ""; performance.now() < deadline;) {
          const ready = await keyboard().until(
            ({ screen }) => pane.foreground?.provider === provider && screen.text.trim() !== tried,
            deadline - performance.now(),
          );
          if (!ready || (await provider?.shell.setUp(keyboard()))?.type !== "refused") break;
          tried = ready.screen.text.trim();
        }
        await tracker.lookAtScreen();
      });
    } catch (error) {
      logger.warn({ err: error, session: tracker.id }, "could not mark a new shell's prompt");
    }
  }
}
