import { rmSync } from "node:fs";
import { findAgent } from "../find-provider.js";
import type { HookReading, Logger, Multiplexer, Provider } from "../ports/index.js";
import type { Foreground } from "../processes/foreground.js";
import { coalesced } from "../scheduling/serial.js";
import type { Discovery } from "../tracking/discovery.js";
import type { PaneObserver } from "../tracking/pane.js";
import type { Services } from "../tracking/services.js";
import type { Tracker } from "../tracking/tracker.js";
import { readSpool, type SpooledHook } from "./spool.js";

/**
 * Whether the hook's nearest real ancestor is one of these processes. A pane variable proves nothing: a nested
 * agent inherits it, and a shared background server carries that of whichever pane started it.
 */
function descendsFrom(hook: SpooledHook, pids: readonly (number | null)[]): boolean {
  return hook.ancestors.some((pid) => pids.includes(pid));
}

interface IntakeOptions {
  folder: string;
  providers: readonly Provider[];
  multiplexer: Multiplexer;
  discovery: Discovery;
  logger: Logger;
}

interface HookIntake {
  /** Hands every spooled hook to the pane that it came from. It never rejects. */
  drain: () => Promise<void>;
  missedConversations: Services["missedConversations"];
}

export function createHookIntake({
  folder,
  providers,
  multiplexer,
  discovery,
  logger,
}: IntakeOptions): HookIntake {
  // Hooks from while the daemon was down. Only they show a conversation that both began and ended meanwhile.
  let missed = readSpool(folder, logger).flatMap((hook) => {
    const conversation = readingOf(hook)?.conversation;
    return conversation ? { hook, conversation } : [];
  });
  const replayed = new Set<string>();

  function missedConversations({
    provider,
    processes,
  }: Foreground): ReturnType<Services["missedConversations"]> {
    const own = missed.filter(
      ({ hook }) =>
        hook.provider === provider?.name &&
        descendsFrom(
          hook,
          processes.map(({ pid }) => pid),
        ),
    );
    missed = missed.filter((other) => !own.includes(other));
    for (const { hook } of own) replayed.add(hook.file);
    return own.map(({ hook, conversation }) => ({ conversation, atMs: Math.floor(hook.atMs) }));
  }

  async function originOf(hook: SpooledHook): Promise<[Tracker, PaneObserver] | null> {
    const candidates = discovery
      .live()
      .flatMap((tracker) => tracker.terminal.panes.map((pane): [Tracker, PaneObserver] => [tracker, pane]))
      .filter(([, pane]) => pane.foreground?.provider?.name === hook.provider);
    const byAncestry = candidates.find(([, pane]) =>
      descendsFrom(hook, pane.foreground?.processes.map(({ pid }) => pid) ?? []),
    );
    if (byAncestry) return byAncestry;
    const withoutPids = candidates.filter(([, pane]) => pane.foreground?.processes[0].pid === null);
    const refs = withoutPids.map(([, pane]) => pane.ref);
    const named = refs.length > 0 ? await multiplexer.paneOfHook?.(hook.variables, refs) : null;
    const tracker = named ? discovery.byTarget(named.target) : undefined;
    return withoutPids.find(([owner, pane]) => owner === tracker && pane.id === named?.pane) ?? null;
  }

  function readingOf(hook: SpooledHook): HookReading | null {
    return findAgent(providers, hook.provider)?.hooks?.read(hook.payload) ?? null;
  }

  async function drain(): Promise<void> {
    let refreshed = false;
    for (const hook of readSpool(folder, logger)) {
      try {
        const reading = readingOf(hook);
        let origin = reading && (await originOf(hook));
        if (reading && !origin && !refreshed) {
          // An agent's first hook can come before the backend has said that it started.
          refreshed = true;
          await discovery.refresh();
          origin = await originOf(hook);
        }
        if (replayed.delete(hook.file)) delete reading?.conversation;
        if (reading && origin) await origin[0].hear(origin[1], reading, hook.atMs);
      } catch (error) {
        logger.warn({ err: error, provider: hook.provider }, "could not apply a hook event");
      }
      rmSync(hook.file, { force: true });
    }
    missed = [];
  }

  return {
    drain: coalesced(() =>
      drain().catch((err: unknown) => logger.warn({ err }, "could not read the hook spool")),
    ),
    missedConversations,
  };
}
