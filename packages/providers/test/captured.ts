import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ToolPart } from "@ccgram/protocol";
import type {
  AgentProvider,
  DialogEvidence,
  Entry,
  LocateContext,
  Screen,
  TranscriptFormat,
} from "@ccgram/session-core/ports";
import fc from "fast-check";
import { expect, onTestFinished } from "vitest";
import * as z from "zod";
import { createProviders } from "../src/index.js";

export const WIDTHS = [60, 100, 200];
export const NO_EVIDENCE: DialogEvidence = { runningTools: [], recentTools: [], lastReply: null, asks: null };

export function agentNamed(name: string, home = "/nonexistent", env = {}) {
  const settings = {
    env,
    home,
    stateDirectory: home,
    shell: { promptMode: "wrap" as const, marker: "ccgram" },
  };
  return createProviders(settings).find((provider) => provider.name === name) as AgentProvider;
}

const fixture = (path: string) => new URL(`fixtures/${path}`, import.meta.url);

/** What the contract cannot know of an agent. */
const Contract = z.strictObject({
  binary: z.string(),
  /** The arguments of a run that is no session. */
  oneOff: z.array(z.string()),
  /** Words of the line that resumes the conversation `<id>`, and of the one that continues the last. */
  resume: z.string().includes("<id>"),
  last: z.string(),
  /** Nothing is known of its screens, as when it cannot be run without an account. */
  keyPadOnly: z.boolean().default(false),
});

export const contractOf = (agent: string) =>
  Contract.parse(JSON.parse(readFileSync(fixture(`${agent}/contract.json`), "utf8")));

export function records(path: string): unknown[] {
  return readFileSync(fixture(`${path}.jsonl`), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const screenOf = (text: string): Screen => ({ text, rows: 40, cols: 0, cursor: null });

/** An agent's captured screens by name. */
export function screens(agent: string): Record<string, string> {
  const files = readdirSync(fixture(`${agent}/screens`));
  return Object.fromEntries(
    files.map((file) => [
      file.replace(/\.\w+$/, ""),
      readFileSync(fixture(`${agent}/screens/${file}`), "utf8"),
    ]),
  );
}

/** An agent, its captured screens, and how it reads one of them. */
export function capturesOf(name: string) {
  const agent = agentNamed(name);
  const captured = screens(name);
  const read = (screen: string, evidence = NO_EVIDENCE) =>
    agent.readScreen(screenOf(captured[screen]!), evidence);
  return { agent, captured, read };
}

/** The entries of each record. State goes through JSON, as it does in a cursor. */
export function readEach(format: TranscriptFormat, lines: readonly unknown[]): Entry[][] {
  let state = "null";
  return lines.map((line) => {
    const reading = format.read(line, JSON.parse(state));
    if (reading.state !== undefined) state = JSON.stringify(reading.state);
    return reading.entries;
  });
}

/** One line for each thing that a reader is shown. */
export function told(format: TranscriptFormat, lines: readonly unknown[]): string[] {
  return readEach(format, lines)
    .flat()
    .flatMap((entry) => {
      if (entry.type === "tool_result")
        return `${entry.failed ? "failed" : "result"}: ${entry.output.trim()}`;
      if (entry.type === "turn_end") return `end: ${entry.outcome}`;
      if (entry.type !== "message") return [];
      const role = entry.phase === "final_answer" ? "answer" : entry.role;
      return entry.parts.map((part) =>
        part.type === "tool"
          ? `tool: ${part.title ?? part.name}`
          : `${part.type === "text" ? role : part.type}: ${part.text}`,
      );
    });
}

export function expectRestartsToAgree(format: TranscriptFormat, lines: readonly unknown[]) {
  const whole = readEach(format, lines);
  const points = [...lines.keys()].filter((index) => format.isRestartPoint?.(lines[index]));
  for (const at of points) expect(readEach(format, lines.slice(at))).toEqual(whole.slice(at));
  return points.length;
}

/** The calls that are open once these records have been read. */
export function evidenceOf(format: TranscriptFormat, lines: readonly unknown[]): DialogEvidence {
  const entries = readEach(format, lines).flat();
  const ended = new Set(entries.flatMap((entry) => (entry.type === "tool_result" ? entry.toolCallId : [])));
  const recentTools = entries
    .flatMap((entry) => (entry.type === "message" ? entry.parts.filter((part) => part.type === "tool") : []))
    .map((call): ToolPart => ({
      id: call.toolCallId,
      kind: "other",
      title: call.name,
      output: null,
      diff: null,
      status: ended.has(call.toolCallId) ? "completed" : "running",
      ...call,
    }));
  return {
    ...NO_EVIDENCE,
    recentTools,
    runningTools: recentTools.filter(({ status }) => status === "running"),
  };
}

/** Real records with one value replaced by arbitrary JSON. */
export function damagedRecords(lines: readonly unknown[]) {
  const anyJson = fc.oneof(fc.constantFrom<unknown>({}, [], [{}], null, ""), fc.jsonValue({ maxDepth: 2 }));
  return fc.tuple(fc.constantFrom(...lines), fc.noBias(fc.nat()), anyJson).map(([line, at, junk]) => {
    const text = JSON.stringify(line);
    let count = 0;
    JSON.parse(text, () => count++);
    let seen = 0;
    return JSON.parse(text, (_, value) => (seen++ === at % count ? junk : value)) as unknown;
  });
}

/** The end of a real screen, with some rows dropped, doubled, cut or replaced by any text. */
export function scrambledScreens(texts: readonly string[]) {
  const change = fc.oneof(
    fc.constant((): string[] => []),
    fc.constant((row: string) => [row, row]),
    fc.nat(30).map((length) => (row: string) => [row.slice(0, length)]),
    fc.string({ unit: "binary" }).map((junk) => () => [junk]),
  );
  return fc
    .tuple(
      fc.constantFrom(...texts),
      fc.integer({ min: 1, max: 30 }),
      fc.array(fc.tuple(fc.nat(20), change), { maxLength: 4 }),
    )
    .map(([text, height, changes]) => {
      const rows = text.trimEnd().split("\n").slice(-height);
      for (const [up, apply] of changes) rows.splice(-1 - up, 1, ...apply(rows.at(-1 - up) ?? ""));
      return screenOf(rows.join("\n"));
    });
}

/** Real screens as they look in the middle of a redraw: cut, and with rows of another screen. */
export function tornScreens(texts: readonly string[]) {
  const rows = fc.constantFrom(...texts).map((text) => text.split("\n"));
  return fc
    .tuple(rows, rows, fc.nat(40), fc.nat(40), fc.string({ unit: "grapheme" }))
    .map(([top, bottom, cut, from, junk]) =>
      screenOf([...top.slice(0, cut), junk, ...bottom.slice(from)].join("\n")),
    );
}

export async function scratchHome() {
  const home = await mkdtemp(join(tmpdir(), "ccgram-agent-"));
  onTestFinished(() => rm(home, { recursive: true }));
  async function write(file: string, content: string | readonly unknown[]) {
    const path = join(home, file);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(
      path,
      typeof content === "string" ? content : content.map((line) => `${JSON.stringify(line)}\n`).join(""),
    );
    return path;
  }
  return { home, write };
}

export function paneContext(
  argv: string[],
  screen: string,
  rest: Partial<LocateContext> & { rivals?: string[] } = {},
): LocateContext {
  return {
    processes: [{ pid: 100, argv, startedAtMs: 1 }],
    cwd: "/home/dev/project",
    title: "",
    hooked: null,
    native: null,
    current: null,
    variable: () => undefined,
    isClaimed: () => false,
    screen: async () => screen,
    rivalScreens: async () => rest.rivals ?? [],
    ...rest,
  };
}
