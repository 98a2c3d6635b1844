import { reasonOf } from "@ccgram/session-core/ports";
import * as z from "zod";
import { RefusedError, type Control } from "./control.js";

const argv = z.array(z.string()).nullish();
const text = z.string().nullish();
const id = z.string().toUpperCase();

const Session = z.object({
  id,
  name: z.string(),
  cwd: text,
  title: text,
  realized: z.boolean().nullish(),
  foreground: argv,
  foregroundShell: text,
  split: z.boolean().nullish(),
  hasSplit: z.boolean().nullish(),
  splitForeground: argv,
  splitForegroundShell: text,
  splitCwd: text,
  status: text,
  statusPane: text,
  surfaces: z.array(z.object({ kind: text, active: z.boolean().nullish() })).nullish(),
});
export type Session = z.infer<typeof Session>;

const Tree = z.object({
  tree: z.object({ workspaces: z.array(z.object({ id, name: z.string(), sessions: z.array(Session) })) }),
});
const Windows = z.object({ windows: z.array(z.object({ id, open: z.boolean() })) });

export interface Workspace {
  id: string;
  name: string;
  window: string;
  sessions: Session[];
}

export interface Placed {
  session: Session;
  workspace: Workspace;
}

export interface Trees {
  /** The workspaces of all open windows, and why some may be missing. */
  sweep(): Promise<{ workspaces: Workspace[]; problem: string | null }>;
  /** Null if no open window holds it. Rejects when that is not known. */
  find(id: string): Promise<Placed | null>;
  isGone(id: string): Promise<boolean>;
}

/** agterm takes a prefix or `active` as a target too, and either could mean another session. */
export function isSessionId(key: string): boolean {
  return /^[0-9A-F]{8}(-[0-9A-F]{4}){3}-[0-9A-F]{12}$/i.test(key);
}

export function placed(workspaces: readonly Workspace[]): Placed[] {
  return workspaces.flatMap((workspace) => workspace.sessions.map((session) => ({ session, workspace })));
}

export function createTrees(control: Control): Trees {
  const lastWindows = new Map<string, string>();
  const listWindows = (): Promise<z.infer<typeof Windows>> => control({ args: ["window", "list"] }, Windows);

  async function readWindow(window: string): Promise<Workspace[]> {
    const { tree } = await control({ args: ["tree", "--window", window] }, Tree);
    const workspaces = tree.workspaces.map((workspace) => ({ ...workspace, window }));
    for (const { session } of placed(workspaces)) lastWindows.set(session.id, window);
    return workspaces;
  }

  const sweep: Trees["sweep"] = async () => {
    const { windows } = await listWindows();
    const trees = await Promise.allSettled(
      windows.filter(({ open }) => open).map(({ id }) => readWindow(id)),
    );
    const failure = trees.find((tree) => tree.status === "rejected");
    return {
      workspaces: trees.flatMap((tree) => (tree.status === "fulfilled" ? tree.value : [])),
      problem: failure ? reasonOf(failure.reason) : null,
    };
  };

  async function find(key: string): Promise<Placed | null> {
    if (!isSessionId(key)) throw new Error("This session is not bound to an agterm session.");
    const among = (workspaces: Workspace[]): Placed | undefined =>
      placed(workspaces).find(({ session }) => session.id === key.toUpperCase());
    const window = lastWindows.get(key.toUpperCase());
    const unmoved = window && among(await readWindow(window).catch(() => []));
    if (unmoved) return unmoved;
    const { workspaces, problem } = await sweep();
    const found = among(workspaces);
    if (!found && problem) throw new Error(problem);
    return found ?? null;
  }

  return {
    sweep,
    find,
    async isGone(key) {
      if (!isSessionId(key)) return false;
      // One call that searches every open window at once, which a sweep does not.
      const probe = control(
        { args: ["session", "text", "--pane", "left", "--target", key, "--lines", "1"] },
        z.unknown(),
      );
      const absent = await probe.then(
        () => false,
        (error: unknown) =>
          error instanceof RefusedError && error.message.includes(`no such session: ${key}`),
      );
      if (!absent) return false;
      // A session in a closed window gives the same answer, and comes back with its window.
      const closed = (await listWindows()).windows.filter(({ open }) => !open).map(({ id }) => id);
      const last = lastWindows.get(key.toUpperCase());
      if (last ? closed.includes(last) : closed.length > 0) return false;
      return (await find(key)) === null;
    },
  };
}
