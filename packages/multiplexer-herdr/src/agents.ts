import { createHash } from "node:crypto";
import * as z from "zod";
import type { Call } from "./socket.js";

const text = z.string().min(1);
const Identity = z.object({ source: text, agent: text, kind: text, value: text });

/** A pane or an agent. Its ids are locators: good for one action, and never handed out. */
export const PaneRecord = z.object({
  terminal_id: text,
  pane_id: text,
  tab_id: text,
  workspace_id: text,
  agent: z.string().nullish(),
  agent_session: Identity.nullish(),
  agent_status: z.enum(["idle", "working", "blocked", "done"]).nullable().catch(null),
  cwd: z.string().nullish(),
  terminal_title: z.string().nullish(),
});
export type PaneRecord = z.infer<typeof PaneRecord>;

export const TARGET_FORM = /^herdr-session-v1-[0-9a-f]{64}$/;

/** The durable key of an agent's conversation, the same bytes that the original ccgram stores. */
export function targetOf(record: PaneRecord): string | null {
  if (!record.agent_session) return null;
  const { source, agent, kind, value } = record.agent_session;
  const identity = JSON.stringify({ source, agent, kind, value });
  return `herdr-session-v1-${createHash("sha256").update(`ccgram-herdr-session-v1\0${identity}`).digest("hex")}`;
}

export function agentOf(record: PaneRecord): string | null {
  return record.agent_session?.agent ?? record.agent ?? null;
}

export interface Agents {
  /** Those that can be told apart from all others. */
  safe: PaneRecord[];
  quarantined: PaneRecord[];
  /** Why the list cannot show that an agent is gone. */
  problem: string | null;
}

export async function readAgents(call: Call): Promise<Agents> {
  const { agents } = await call("agent.list", {}, z.object({ agents: z.array(z.unknown()) }));
  const records = agents
    .flatMap((entry) => PaneRecord.safeParse(entry).data ?? [])
    .filter((record) => agentOf(record) !== "");
  const claims = records.map((record) => [record.pane_id, targetOf(record) ?? record.terminal_id]);
  const counts = new Map<string, number>();
  for (const claim of claims.flat()) counts.set(claim, (counts.get(claim) ?? 0) + 1);

  const found: Agents = { safe: [], quarantined: [], problem: null };
  for (const [index, record] of records.entries()) {
    const unique = claims[index]?.every((claim) => counts.get(claim) === 1);
    (unique ? found.safe : found.quarantined).push(record);
  }
  if (records.length < agents.length) found.problem = "Herdr listed an agent that could not be read.";
  else if (found.quarantined.length > 0) found.problem = "Herdr lists one conversation or pane twice.";
  return found;
}

/** By Herdr's name for each agent that its integrations can identify. */
const INTEGRATIONS: Record<string, { title: string; install: string; afterFirstPrompt: boolean }> = {
  claude: { title: "Claude", install: "claude", afterFirstPrompt: false },
  codex: { title: "Codex", install: "codex", afterFirstPrompt: true },
  pi: { title: "Pi", install: "pi", afterFirstPrompt: false },
  agy: { title: "Antigravity", install: "antigravity-cli", afterFirstPrompt: true },
};

export function titleOf(agent: string): string {
  return INTEGRATIONS[agent]?.title ?? agent.charAt(0).toUpperCase() + agent.slice(1);
}

/** Why this agent can never be followed on Herdr, if that is so. */
export function neverIdentified(agent: string): string | null {
  if (Object.values(INTEGRATIONS).some(({ title }) => title === titleOf(agent))) return null;
  return `Herdr gives ${titleOf(agent)} sessions no identity, so ccgram cannot follow them there.`;
}

/** What to tell the user about an agent that runs without an identity. */
export function adviceFor(agent: string): string | null {
  const integration = INTEGRATIONS[agent];
  if (!integration) return neverIdentified(agent);
  const { title, install, afterFirstPrompt } = integration;
  const when = afterFirstPrompt ? "If a first prompt does not bring one" : "If that lasts";
  return `${title} runs in Herdr without an identity. ${when}, run "herdr integration install ${install}" and restart it.`;
}
