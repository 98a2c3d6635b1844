import { randomUUID } from "node:crypto";
import * as z from "zod";
import { agentOf, PaneRecord, readAgents, TARGET_FORM, targetOf, type Agents } from "./agents.js";
import { RefusedError, type Call } from "./socket.js";

const HANDLE_PREFIX = "herdr-new-";

/** What this run has seen in one terminal. None of it is stored. */
interface Lineage {
  key: string;
  agent: string | null;
  succeeds?: string;
  tag: string | null;
  /** Where a terminal that we created began. Herdr keeps that id working when the pane moves. */
  createdPane?: string;
}

export interface Identified {
  key: string;
  record: PaneRecord;
  succeeds?: string | undefined;
  tag: string | null;
}

export interface Identities {
  /** Makes a pane that we created reachable until its agent has an identity. */
  handleFor(record: PaneRecord, tag: string): Identified;
  /** Everything that has a key. With `remember`, a new identity becomes the successor of the last one. */
  survey(remember: boolean): Promise<{ found: Identified[]; agents: Agents }>;
  /** The guard: reads Herdr afresh, and gives the one record of this key. Rejects when that is not known. */
  resolve(key: string): Promise<{ match: Identified | null; agents: Agents }>;
  isGone(key: string): Promise<boolean>;
}

export function createIdentities(call: Call): Identities {
  const terminals = new Map<string, Lineage>();

  /** A handle goes on meaning its terminal's first identity, so that what is under way when that comes can finish. */
  function terminalOf(key: string): [string, Lineage] | undefined {
    const isHandle = key.startsWith(HANDLE_PREFIX);
    return [...terminals].find(
      ([, lineage]) => lineage.key === key || (isHandle && lineage.succeeds === key),
    );
  }

  /** Until its agent is detected, a new pane is missing from the list of agents. */
  async function createdPane(terminal: string, lineage: Lineage, agents: Agents): Promise<PaneRecord | null> {
    if (agents.quarantined.some((record) => record.terminal_id === terminal)) return null;
    const listed = agents.safe.find((record) => record.terminal_id === terminal);
    if (listed) return listed;
    try {
      const { pane } = await call(
        "pane.get",
        { pane_id: lineage.createdPane },
        z.object({ pane: PaneRecord }),
      );
      return pane.terminal_id === terminal ? { ...pane, agent_session: null } : null;
    } catch (error) {
      if (error instanceof RefusedError && error.code === "pane_not_found") return null;
      throw error;
    }
  }

  function lineageOf(record: PaneRecord, key: string): Lineage {
    const before = terminals.get(record.terminal_id);
    const agent = agentOf(record);
    if (before?.key === key) return before;
    if (!before || !(before.createdPane || before.agent === agent)) return { key, agent, tag: null };
    return { key, agent, succeeds: before.key, tag: before.tag };
  }

  async function resolve(key: string): Promise<{ match: Identified | null; agents: Agents }> {
    if (!TARGET_FORM.test(key) && !key.startsWith(HANDLE_PREFIX)) {
      throw new Error("This session is not bound to a Herdr agent. Bind it again.");
    }
    const agents = await readAgents(call);
    const [terminal, lineage] = terminalOf(key) ?? [];
    const record =
      terminal && lineage?.createdPane
        ? await createdPane(terminal, lineage, agents)
        : agents.safe.find((candidate) => targetOf(candidate) === (lineage?.key ?? key));
    if (!record && agents.problem) throw new Error(agents.problem);
    return { match: record ? { key, record, tag: lineage?.tag ?? null } : null, agents };
  }

  return {
    resolve,

    handleFor(record, tag) {
      const key = HANDLE_PREFIX + randomUUID();
      terminals.set(record.terminal_id, { key, agent: null, tag, createdPane: record.pane_id });
      return { key, record, tag };
    },

    async survey(remember) {
      const known = [...terminals];
      const agents = await readAgents(call);
      const found: Identified[] = [];
      for (const record of agents.safe) {
        const key = targetOf(record);
        if (!key) continue;
        const lineage = lineageOf(record, key);
        if (remember) terminals.set(record.terminal_id, lineage);
        found.push({ key, record, succeeds: lineage.succeeds, tag: lineage.tag });
      }
      const identified = new Set(found.map(({ record }) => record.terminal_id));
      for (const [terminal, lineage] of known.filter(([id]) => !identified.has(id))) {
        const record = lineage.createdPane ? await createdPane(terminal, lineage, agents) : null;
        if (record) found.push({ key: lineage.key, record, tag: lineage.tag });
        else if (remember && !agents.problem && !stillRuns(terminal, lineage, agents))
          terminals.delete(terminal);
      }
      return { found, agents };
    },

    async isGone(key) {
      const { match, agents } = await resolve(key);
      if (match) return false;
      // Between two identities, as during `/clear`, the same agent is still there.
      return ![...terminals].some(
        ([terminal, lineage]) =>
          [lineage.key, lineage.succeeds].includes(key) && stillRuns(terminal, lineage, agents),
      );
    },
  };
}

function stillRuns(terminal: string, lineage: Lineage, agents: Agents): boolean {
  return agents.safe.some((record) => record.terminal_id === terminal && agentOf(record) === lineage.agent);
}
