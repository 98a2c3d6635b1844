import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { basename } from "node:path";
import type { Target, TargetPane } from "@ccgram/session-core/ports";
import { RefusedError } from "./control/connection.js";
import type { Client } from "./link.js";
import { OWN_PREFIX, PARKING_WINDOW, VIEW_PREFIX } from "./own-sessions.js";
import { paneKey, windowKey } from "./server.js";

export const TAG_OPTION = "@ccgram_tag";

const FIELDS = {
  session: "session_name",
  window: "window_id",
  name: "window_name",
  namedAfterProgram: "&&:#{automatic-rename},#{m:*pane_current_command*,#{automatic-rename-format}}",
  tag: TAG_OPTION,
  pane: "pane_id",
  active: "pane_active",
  pid: "pane_pid",
  dead: "pane_dead",
  title: "pane_title",
  cwd: "pane_current_path",
};

/** One pane as one session sees it. A linked window has rows for each of its sessions. */
type Row = Record<keyof typeof FIELDS, string>;

/** Where agents are adopted, and the pane that the daemon itself runs in. */
export interface Scope {
  session: string;
  ownPane: string | null;
}

/** The panes of the whole server, or of one window. A viewer's link does not count as a window's life. */
export async function readRows(client: Pick<Client, "run">, window?: string): Promise<Row[]> {
  // A path can hold any character, line breaks too, so the separator is one that nobody can foresee.
  const separator = `<${randomUUID().slice(0, 8)}>`;
  const format = Object.values(FIELDS).map((field) => `${separator}#{${field}}`);
  const filter = window ? ["-f", `#{==:#{window_id},${window}}`] : [];
  const [body = ""] = await client
    .run(["list-panes", "-a", ...filter, "-F", format.join("") + separator])
    .catch((error: unknown) => {
      throw error instanceof RefusedError ? new Error(`Could not list the windows. ${error.message}`) : error;
    });
  const values = body.split(separator);
  const names = Object.keys(FIELDS);
  const rows: Row[] = [];
  for (let at = 1; at < values.length; at += names.length + 1) {
    rows.push(Object.fromEntries(names.map((name, index) => [name, values[at + index] ?? ""])) as Row);
  }
  return rows.filter(
    (row) =>
      !(row.session.startsWith(OWN_PREFIX) && row.name === PARKING_WINDOW) &&
      !row.session.startsWith(VIEW_PREFIX),
  );
}

export function toTargets(client: Pick<Client, "server">, rows: readonly Row[], scope: Scope): Target[] {
  const host = hostname();
  const targets = new Map<string, Target & { panes: TargetPane[] }>();
  for (const row of rows) {
    const name = unescapeName(row.name);
    const target = targets.get(row.window) ?? {
      key: windowKey(client.server, row.window),
      // tmux would call every such window "claude" or "node", so its folder tells more.
      name: (row.namedAfterProgram === "1" && basename(row.cwd)) || name,
      adoptable: false,
      hidden: name.startsWith("_"),
      legacyId: row.window,
      tag: row.tag || null,
      panes: [],
    };
    targets.set(row.window, target);
    target.adoptable ||= unescapeName(row.session) === scope.session;
    target.hidden ||= row.pane === scope.ownPane;
    if (target.panes.some((pane) => pane.id === row.pane)) continue;
    target.panes.push({
      id: row.pane,
      key: paneKey(client.server, row.pane),
      active: row.active === "1",
      pid: Number(row.pid),
      argv: null,
      cwd: row.cwd,
      // Until a program sets a title, tmux gives the host's name.
      title: row.title === host ? "" : row.title,
      dead: row.dead === "1",
      state: null,
      conversation: null,
    });
  }
  return [...targets.values()];
}

/** tmux stores a name with its backslashes doubled, and some versions put one before `$`. */
export function unescapeName(name: string): string {
  return name.replace(/\\([\\$])/g, "$1");
}
