import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Environment } from "@ccgram/session-core/ports";
import type { Command } from "./control/command.js";
import { DEADLINE_MS, type Connection } from "./control/connection.js";

/** Names the sessions that exist only for our own clients. */
export const OWN_PREFIX = "_ccgram-";
export const VIEW_PREFIX = `${OWN_PREFIX}view-`;
/** The window that only holds the control client's session open. */
export const PARKING_WINDOW = "_ccgram";

export function newName(prefix: string): string {
  return prefix + randomUUID().slice(0, 8);
}

/**
 * Our sessions are removed by hand. With `destroy-unattached`, tmux 3.3 can free a session under a client
 * that is still leaving it, which crashes the server.
 */
export function ownOptions(session: string): Command[] {
  return [
    ["set-option", "-t", `=${session}:`, "destroy-unattached", "off"],
    ["set-option", "-t", `=${session}:`, "detach-on-destroy", "on"],
  ];
}

/** A bare `tmux new-window` can land in the control client's session, so there only our own window goes. */
export function removal(session: string): string[] {
  return session.startsWith(VIEW_PREFIX)
    ? ["kill-session", "-t", `=${session}:`]
    : ["kill-window", "-t", `=${session}:=${PARKING_WINDOW}`];
}

/** Removes what a crash or a lost connection left behind. */
export async function removeLeftovers(connection: Connection): Promise<void> {
  const [body = ""] = await connection.run(["list-sessions", "-F", "#{session_attached} #{session_name}"]);
  const names = body
    .split("\n")
    .flatMap((line) => /^0 (_ccgram-(?:view-)?[0-9a-f]{8})$/.exec(line)?.[1] ?? []);
  await Promise.allSettled(names.map((name) => connection.run(removal(name))));
}

/** For after the control client has left: a server before 3.7 can crash if its session ends first. */
export function removeWithoutConnection(env: Environment, socket: string, session: string): Promise<void> {
  return new Promise((resolve) => {
    execFile("tmux", ["-N", "-S", socket, ...removal(session)], { env, timeout: DEADLINE_MS / 10 }, () =>
      resolve(),
    );
  });
}
