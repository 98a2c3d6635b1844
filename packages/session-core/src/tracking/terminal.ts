import type { Target, TargetPane } from "../ports/index.js";
import type { ProcessTable } from "../processes/table.js";
import type { SeenDialog } from "../requests/open-requests.js";
import { publicPaneId } from "./describe.js";
import { foldKey, isGuest, pinOf, type SessionRow } from "./memory.js";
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
      JSON.stringify(this.shareOf(listed)) === JSON.stringify(this.target) &&
      this.panes.every((pane) => pane.isStill(table))
    );
  }

  /** The target without the panes of other sessions. A pane that no session is pinned to is never a guest's. */
  shareOf(target: Target): Target {
    const { row, services } = this;
    const isOurs = ({ key }: TargetPane): boolean =>
      key === row.memory.pane || (!isGuest(row) && (key === undefined || !services.isPinned(key)));
    return { ...target, panes: target.panes.filter(isOurs) };
  }

  /** The target lives on without the session's pane. Only a listing tells whether that was closed or moved. */
  lostItsPane(target: Target): boolean {
    const { pane } = this.row.memory;
    return (
      this.services.multiplexer.capabilities.split &&
      !this.shareOf(target).panes.some((each) => pane === null || pinOf(each) === pane)
    );
  }

  /** Finds who is in front of each pane, notes it in the session's row, and gives the session's own pane. */
  async identify(listed: Target): Promise<PaneObserver> {
    const { memory } = this.row;
    const table = await this.services.processes();
    const target = this.shareOf(listed);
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
    // Until a launch has come up, its shell may be wherever the profile took it.
    const cwd = (!memory.launching && main.pane.cwd) || memory.cwd;
    Object.assign(memory, { key: target.key, pane: pinOf(main.pane), cwd });
    if (!isGuest(this.row)) {
      this.row.target = foldKey(target.key);
      if (target.name !== memory.foundName)
        Object.assign(memory, { title: target.name, foundName: undefined });
    }
    if (memory.scope === "available" && target.adoptable && !target.hidden && main.agent)
      memory.scope = "adopted";
    return main;
  }

  forgetPanes(): void {
    [this.panes, this.main] = [[], null];
  }
}
