import { setTimeout as sleep } from "node:timers/promises";
import { launchLine, reasonOf, requireFolder, type CreateTarget } from "@ccgram/session-core/ports";
import * as z from "zod";
import type { Control } from "./control.js";
import type { Placed, Trees } from "./tree.js";

const TERMINAL_WAIT = { tries: 40, gapMs: 50 };

export function typeInto(control: Control, session: string, side: string, stdin: string): Promise<unknown> {
  return control(
    { args: ["session", "type", "--stdin", "--pane", side, "--target", session], stdin },
    z.unknown(),
  );
}

export function closeSession(control: Control, session: string): Promise<unknown> {
  return control({ args: ["session", "close", "--target", session] }, z.unknown());
}

/** Opens a session without selecting it. With no workspace chosen it goes to `home`, where it is in scope. */
export async function openSession(
  control: Control,
  trees: Trees,
  home: string,
  options: CreateTarget,
): Promise<Placed> {
  await requireFolder(options.directory);
  const { workspaces, problem } = await trees.sweep();
  const chosen = workspaces.find(({ id, name }) =>
    options.workspaceId
      ? id === options.workspaceId.toUpperCase()
      : name.trim().toLowerCase() === home.toLowerCase(),
  );
  if (!chosen && (problem || options.workspaceId)) throw new Error(problem ?? "That workspace is gone.");
  // Without its window, a workspace is looked for only in the frontmost one.
  const place = chosen
    ? ["--window", chosen.window, "--workspace", chosen.id]
    : [`--workspace-name=${home}`, "--create-workspace"];
  const { id } = await control(
    {
      args: ["session", "new", "--cwd", options.directory, "--no-select", `--name=${options.name}`, ...place],
    },
    z.object({ id: z.string() }),
  );

  try {
    const created = await withTerminal(trees, id);
    // `--command` would run with the app's own PATH, and close the session when the agent ends.
    const line = launchLine(options.env, options.command);
    if (line) await typeInto(control, id, "left", `${line}\r`);
    return created;
  } catch (cause) {
    const left = await closeSession(control, id).then(
      () => "",
      () => " The new session could not be closed.",
    );
    throw new Error(`${reasonOf(cause)}${left}`, { cause });
  }
}

async function withTerminal(trees: Trees, id: string): Promise<Placed> {
  for (let tries = 0; tries < TERMINAL_WAIT.tries; tries++) {
    const found = await trees.find(id);
    if (found && found.session.realized !== false) return found;
    await sleep(TERMINAL_WAIT.gapMs);
  }
  throw new Error("agterm gave the new session no terminal. Is the display asleep?");
}
