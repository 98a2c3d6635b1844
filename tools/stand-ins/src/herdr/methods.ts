import { execFile } from "node:child_process";
import { basename, isAbsolute } from "node:path";
import { promisify } from "node:util";
import type { Environment } from "@ccgram/session-core/ports";
import * as z from "zod";
import { lastLines } from "../terminals.js";
import { readKey } from "./keys.js";
import { Refusal, type Model, type Pane, type Tab } from "./model.js";

const OK = { type: "ok" };
const AREA = { x: 0, y: 0, width: 120, height: 40 };
const MAX_LINES = 1000;
const SOURCES: Record<string, string> = {
  claude: "claude",
  codex: "codex",
  pi: "pi",
  agy: "antigravity_cli",
};
const optional = z.string().nullish();
const pane_id = z.string();
const opening = {
  cwd: optional,
  label: optional,
  focus: z.boolean().optional(),
  env: z.record(z.string(), z.string()).optional(),
};

type Method = (params: unknown) => Promise<object>;

function method<S extends z.ZodRawShape>(
  shape: S,
  run: (params: z.infer<z.ZodObject<S>>) => object | Promise<object>,
): Method {
  return async (params) => run(z.object(shape).parse(params));
}

export function createMethods(model: Model, env: Environment): Record<string, Method> {
  const records = (panes: Pane[]): Promise<object[]> =>
    Promise.all(panes.map((pane) => model.paneRecord(pane)));
  const within = (id: string | null | undefined, tab: Tab): boolean =>
    !id || model.workspace(id) === tab.workspace;

  async function open(
    tab: Tab,
    failure: string,
    cwd?: string | null,
    variables?: Record<string, string>,
  ): Promise<object> {
    const pane = await model.openPane(tab, cwd ?? env["HOME"] ?? "/", variables).catch((error: Error) => {
      throw new Refusal(failure, error.message);
    });
    return { tab: model.tabRecord(tab), root_pane: await model.paneRecord(pane) };
  }

  async function send(id: string, type: "paste" | "text", text: string, keys: string[]): Promise<object> {
    const { terminal } = model.pane(id);
    for (const input of [{ type, text }, ...keys.map(readKey)]) await terminal.write(input);
    return OK;
  }

  return {
    "agent.list": method({}, async () => ({
      type: "agent_list",
      agents: await records(model.panes.filter((pane) => pane.agent)),
    })),
    "workspace.list": method({}, () => ({
      type: "workspace_list",
      workspaces: model.workspaces.map((each) => model.workspaceRecord(each)),
    })),
    "tab.list": method({ workspace_id: optional }, ({ workspace_id }) => ({
      type: "tab_list",
      tabs: model.tabs.filter((tab) => within(workspace_id, tab)).map((tab) => model.tabRecord(tab)),
    })),
    "pane.list": method({ workspace_id: optional }, async ({ workspace_id }) => ({
      type: "pane_list",
      panes: await records(model.panes.filter((pane) => within(workspace_id, pane.tab))),
    })),
    "pane.get": method({ pane_id }, async (params) => ({
      type: "pane_info",
      pane: await model.paneRecord(model.pane(params.pane_id)),
    })),

    "pane.read": method(
      {
        pane_id,
        source: z.enum(["visible", "recent", "recent_unwrapped", "detection"]),
        lines: z.int().min(0).nullish(),
        format: z.enum(["text", "ansi"]).default("text"),
      },
      async ({ source, lines, format, ...params }) => {
        const { id, tab, terminal } = model.pane(params.pane_id);
        const recent = source.startsWith("recent");
        const all = await terminal.read({
          ansi: format === "ansi",
          scrollbackLines: recent ? 2 * MAX_LINES : 0,
        });
        const kept = lastLines(all, Math.min(lines ?? (recent ? 80 : MAX_LINES), MAX_LINES));
        const truncated = kept.length < all.trimEnd().length;
        const place = { pane_id: id, workspace_id: tab.workspace.id, tab_id: tab.id };
        return {
          type: "pane_read",
          read: { ...place, source, format, text: kept && `${kept}\n`, revision: 0, truncated },
        };
      },
    ),
    "pane.send_text": method({ pane_id, text: z.string() }, (params) =>
      send(params.pane_id, "text", params.text, []),
    ),
    "pane.send_keys": method({ pane_id, keys: z.array(z.string()) }, (params) =>
      send(params.pane_id, "text", "", params.keys),
    ),
    "pane.send_input": method(
      { pane_id, text: z.string().default(""), keys: z.array(z.string()).default([]) },
      (params) => send(params.pane_id, "paste", params.text, params.keys),
    ),

    "pane.process_info": method({ pane_id: optional }, (params) => {
      const { id, terminal } = model.pane(params.pane_id);
      const front = terminal.foreground();
      const foreground = front && {
        foreground_process_group_id: front.pid,
        foreground_processes: [{ ...front, name: basename(front.argv[0] ?? "") }],
      };
      return {
        type: "pane_process_info",
        process_info: { pane_id: id, shell_pid: terminal.pid, ...foreground },
      };
    }),
    "pane.layout": method({ pane_id: optional }, (params) => {
      const { id, tab } = model.pane(params.pane_id);
      const panes = model.panes
        .filter((pane) => pane.tab === tab)
        .map((pane) => ({ pane_id: pane.id, focused: pane.id === id, rect: AREA }));
      const place = { workspace_id: tab.workspace.id, tab_id: tab.id };
      return {
        type: "pane_layout",
        layout: { ...place, zoomed: false, focused_pane_id: id, area: AREA, panes, splits: [] },
      };
    }),
    "pane.report_metadata": method({ pane_id, source: z.string(), title: optional }, (params) => {
      model.pane(params.pane_id).title = params.title?.slice(0, 80);
      return OK;
    }),
    "pane.report_agent_session": method(
      {
        pane_id,
        source: z.string(),
        agent: z.string(),
        agent_session_id: optional,
        agent_session_path: optional,
      },
      ({ source, agent, agent_session_id: id, agent_session_path: path, ...params }) => {
        const pane = model.pane(params.pane_id);
        const identity =
          agent === "pi" && path ? { kind: "path", value: path } : { kind: "id", value: id ?? "" };
        if (source === `herdr:${SOURCES[agent]}` && identity.value)
          pane.session = { source, agent, ...identity };
        return OK;
      },
    ),

    "pane.close": method({ pane_id }, async (params) => {
      const pane = model.pane(params.pane_id);
      await model.close([pane], pane.tab.workspace, ["pane_closed", { pane_id: pane.id }]);
      return OK;
    }),
    "tab.close": method({ tab_id: z.string() }, async ({ tab_id }) => {
      const tab = model.tab(tab_id);
      await model.close(
        model.panes.filter((pane) => pane.tab === tab),
        tab.workspace,
        ["tab_closed", { tab_id }],
      );
      return OK;
    }),
    "workspace.close": method({ workspace_id: z.string() }, async ({ workspace_id }) => {
      const closing = model.workspace(workspace_id);
      for (const workspace of model.workspaces.filter(
        (each) => each === closing || each.parent === closing,
      )) {
        await model.close(
          model.panes.filter((pane) => pane.tab.workspace === workspace),
          workspace,
        );
      }
      return OK;
    }),
    "tab.rename": method({ tab_id: z.string(), label: z.string() }, ({ tab_id, label }) => {
      const tab = Object.assign(model.tab(tab_id), { label });
      model.emit("tab_renamed", { tab_id, workspace_id: tab.workspace.id, label });
      return { type: "tab_info", tab: model.tabRecord(tab) };
    }),

    "tab.create": method({ ...opening, workspace_id: optional }, async (params) => {
      const tab = model.newTab(model.workspace(params.workspace_id), params.label);
      return { type: "tab_created", ...(await open(tab, "tab_create_failed", params.cwd, params.env)) };
    }),
    "workspace.create": method(opening, async (params) => {
      const workspace = model.newWorkspace(params.label ?? basename(params.cwd ?? "~"));
      if (params.cwd) workspace.repository = params.cwd;
      const opened = await open(model.newTab(workspace), "workspace_create_failed", params.cwd, params.env);
      return { type: "workspace_created", workspace: model.workspaceRecord(workspace), ...opened };
    }),
    "worktree.create": method(
      {
        cwd: z.string(),
        branch: z.string(),
        path: z.string().refine(isAbsolute),
        base: optional,
        label: optional,
      },
      async ({ cwd, branch, path, base, label }) => {
        const git = (code: string, ...args: string[]): Promise<unknown> =>
          promisify(execFile)("git", ["-C", cwd, ...args], { env }).catch((error: Error) =>
            Promise.reject(new Refusal(code, error.message)),
          );
        await git("not_git_worktree", "rev-parse", "--git-dir");
        await git("worktree_create_failed", "worktree", "add", "-b", branch, "--", path, base ?? "HEAD");
        const workspace = model.newWorkspace(label ?? branch);
        const parent = model.workspaces.find((each) => each.repository === cwd);
        if (parent) workspace.parent = parent;
        const opened = await open(model.newTab(workspace), "worktree_create_failed", path);
        const worktree = {
          path,
          branch,
          label: branch,
          is_bare: false,
          is_detached: false,
          is_prunable: false,
          is_linked_worktree: true,
        };
        return { type: "worktree_created", workspace: model.workspaceRecord(workspace), worktree, ...opened };
      },
    ),
  };
}
