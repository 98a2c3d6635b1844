import type { Target } from "../ports/index.js";
import type { ProcessTable } from "../processes/table.js";
import type { SeenDialog } from "../requests/open-requests.js";
import { publicPaneId } from "./describe.js";
import { foldKey, type SessionRow } from "./memory.js";
import { PaneObserver } from "./pane.js";
import { choosePane } from "./pinning.js";
import type { Services } from "./services.js";

/** What the last look found of a session's terminal: its panes, and which of them is the session's own. */
export class TerminalObserver {
  target: Target | null = null;
  panes: readonly PaneObserver[] = [];
  main: PaneObserver | null = null;

  constructor(
    private readonly row: SessionRow,
    private readonly services: Services,
  ) {}

  /** Files and folders whose change is a cue to look again. */
  get watchedPaths(): string[] {
    return this.panes.flatMap(({ agent, located }) => (agent && located.watch) || []);
  }

  get dialogs(): SeenDialog[] {
    return this.panes.flatMap((pane) => {
      const { dialog, foreground } = pane;
      if (!dialog || !foreground) return [];
      const hookAtMs = pane.asksForDialog?.atMs ?? null;
      return { pane: publicPaneId(pane, this.main), owner: foreground.identity, dialog, hookAtMs };
    });
  }

  find(publicId: string): PaneObserver | undefined {
    return this.panes.find((pane) => publicPaneId(pane, this.main) === publicId);
  }

  /** Makes the next look read every screen. */
  stir(): void {
    for (const pane of this.panes) pane.stir();
  }

  /** Whether a listing and the process table show nothing that the last look did not. */
  isCurrent(listed: Target, table: ProcessTable): boolean {
    return (
      JSON.stringify(listed) === JSON.stringify(this.target) &&
      this.panes.every((pane) => pane.isStill(table))
    );
  }

  /** The agent's pane was closed and its siblings live on. They are not this session. */
  lostItsPane(target: Target): boolean {
    const { pane, agent } = this.row.memory;
    return (
      this.services.multiplexer.capabilities.split &&
      agent !== null &&
      pane !== null &&
      !target.panes.some(({ id }) => id === pane)
    );
  }

  /** Finds who is in front of each pane, notes it in the session's row, and gives the session's own pane. */
  async identify(target: Target): Promise<PaneObserver> {
    const { memory } = this.row;
    const table = await this.services.processes();
    const panes = target.panes.map((pane) => {
      const known =
        this.panes.find(({ id }) => id === pane.id) ?? new PaneObserver(target.key, pane, this.services);
      if (known.pane.state !== pane.state) known.stir();
      return Object.assign(known, { target: target.key, pane });
    });
    for (const pane of panes) await pane.identify(table, memory.agent);
    const main = choosePane(panes, memory);
    if (!main) throw new Error("The terminal has no pane.");

    [this.target, this.panes, this.main] = [target, panes, main];
    Object.assign(memory, {
      key: target.key,
      pane: main.id,
      title: target.name,
      cwd: main.pane.cwd || memory.cwd,
    });
    this.row.target = foldKey(target.key);
    if (memory.scope === "available" && target.adoptable && !target.hidden && main.agent)
      memory.scope = "adopted";
    return main;
  }

  forgetPanes(): void {
    [this.panes, this.main] = [[], null];
  }
}
