import { socketPathOf } from "@ccgram/api-adapter/server";
import { ApiError, type Client } from "@ccgram/client";
import { createNodeClient } from "@ccgram/client/node";
import type { Session } from "@ccgram/protocol";
import { oneLine } from "./text.js";

/** The running daemon of a state folder, as its owner. */
export async function connectToDaemon(directory: string): Promise<Client> {
  const client = createNodeClient({ socketPath: await socketPathOf(directory) });
  await client.meta().catch((cause: unknown) => {
    if (!(cause instanceof ApiError) || cause.code !== "unreachable") throw cause;
    throw new Error(`No daemon answers for ${directory}. Start it with \`ccgram\`.`, { cause });
  });
  return client;
}

/** Null when none runs for this folder. */
export function findDaemon(directory: string): Promise<Client | null> {
  return connectToDaemon(directory).catch((error: Error) => {
    if (error.cause instanceof ApiError) return null;
    throw error;
  });
}

/** The end of an id, which is its random part. */
export const shortId = (session: Session): string => session.id.slice(-6).toLowerCase();

/** By id, short id or title. Never by part of a title: a guess would type into the wrong terminal. */
export async function findSession(client: Client, name: string): Promise<Session> {
  const sessions = await client.sessions();
  const wanted = name.toLowerCase();
  const rules: ((session: Session) => boolean)[] = [
    (session) => session.id.toLowerCase() === wanted,
    (session) => session.title === name || shortId(session) === wanted,
    (session) => session.title.toLowerCase() === wanted,
  ];
  const matches = rules.map((rule) => sessions.filter(rule)).find((found) => found.length > 0) ?? [];
  if (matches.length === 1) return matches[0]!;
  const quoted = `"${oneLine(name)}"`;
  if (matches.length === 0)
    throw new Error(`No session is called ${quoted}. \`ccgram sessions\` lists them.`);
  throw new Error(
    `${matches.length} sessions are called ${quoted}. Use an id: ${matches.map(shortId).join(", ")}.`,
  );
}
