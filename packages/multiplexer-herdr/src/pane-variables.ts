export const PANE_VARIABLES = ["HERDR_PANE_ID", "TMUX_PANE"];

/** The pane that a hook's variables name. None if tmux runs in it, since all of tmux's panes inherit the id. */
export function paneIdIn(variables: Readonly<Record<string, string>>): string | undefined {
  return variables["TMUX_PANE"] ? undefined : variables["HERDR_PANE_ID"];
}
