import {
  launchLine,
  reasonOf,
  requireFolder,
  type BackendWorkspace,
  type CreateTarget,
} from "@ccgram/session-core/ports";
import * as z from "zod";
import { PaneRecord } from "./agents.js";
import type { Call } from "./socket.js";
import { Workspaces } from "./targets.js";

/** Herdr answers only when git has finished. */
const CHECKOUT_DEADLINE_MS = 300_000;
const Created = z.object({ root_pane: PaneRecord });

export async function listWorkspaces(call: Call): Promise<BackendWorkspace[]> {
  const [{ workspaces }, { panes }] = await Promise.all([
    call("workspace.list", {}, Workspaces),
    call("pane.list", {}, z.object({ panes: z.array(PaneRecord.pick({ tab_id: true, cwd: true })) })),
  ]);
  return workspaces.map(({ workspace_id, label, active_tab_id }) => {
    // A workspace has no folder of its own, so it takes the one that the panes of its active tab share.
    const [folder, ...others] = new Set(
      panes.filter((pane) => pane.tab_id === active_tab_id).map((pane) => pane.cwd),
    );
    return { id: workspace_id, name: label, directory: others.length === 0 ? (folder ?? null) : null };
  });
}

/** Opens a pane without focusing it, and types the command there. */
export async function openPane(call: Call, options: CreateTarget): Promise<PaneRecord> {
  await requireFolder(options.directory);
  const { env, workspaceId, worktree } = options;
  const place = { cwd: options.directory, label: options.name, focus: false };
  const { root_pane: pane } = await (worktree
    ? call("worktree.create", { ...place, ...worktree }, Created, CHECKOUT_DEADLINE_MS)
    : workspaceId
      ? call("tab.create", { ...place, env, workspace_id: await existing(call, workspaceId) }, Created)
      : call("workspace.create", { ...place, env }, Created));

  const text = launchLine(worktree ? env : {}, options.command);
  try {
    if (text) await call("pane.send_input", { pane_id: pane.pane_id, text, keys: ["enter"] }, z.unknown());
    return pane;
  } catch (cause) {
    // The last tab takes its workspace along, so this also removes one that we made.
    const left = await call("tab.close", { tab_id: pane.tab_id }, z.unknown()).then(
      () => "",
      () => " Its tab could not be closed.",
    );
    throw new Error(`The agent did not start. ${reasonOf(cause)}${left}`, { cause });
  }
}

/** Herdr would also take `1` for "the first workspace", so only an id that it has just listed is passed. */
async function existing(call: Call, id: string): Promise<string> {
  const { workspaces } = await call("workspace.list", {}, Workspaces);
  if (!workspaces.some((workspace) => workspace.workspace_id === id))
    throw new Error("That workspace is gone.");
  return id;
}
