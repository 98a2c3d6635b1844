import { mkdtempSync, rmSync, truncateSync, writeFileSync, appendFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Message } from "@ccgram/protocol";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import type { Entry, TranscriptFormat } from "../ports/index.js";
import { withFile } from "./file.js";
import { readPage, searchPage } from "./history.js";
import { readTranscriptFile } from "./whole-file.js";

const folder = mkdtempSync(join(tmpdir(), "ccgram-history-"));
const path = join(folder, "c.jsonl");
afterAll(() => rmSync(folder, { recursive: true }));

interface Line {
  entries: Entry[];
  /** Its message goes on under the key of the one before. */
  continues?: boolean;
}

// A format with state, like an edit log: a continuing line does not say which message it belongs to.
const format: TranscriptFormat = {
  read(record, state) {
    const { entries, continues } = record as Line;
    if (continues)
      return { entries: state === null ? [] : entries.map((entry) => ({ ...entry, key: state as string })) };
    const last = entries.findLast((entry) => entry.type === "message");
    return { entries, state: last?.key ?? null };
  },
  isRestartPoint: (record) => !(record as Line).continues,
};
const source = { conversationId: "c", generation: 0, actionOf: () => null };
const say = (key: string | null, text: string): Entry => ({
  type: "message",
  key,
  role: "agent",
  time: null,
  parts: [{ type: "text", text }],
});
const jsonl = (lines: Line[]) => lines.map((line) => `${JSON.stringify(line)}\n`).join("");
const page = async (limit: number, before?: string) =>
  (await withFile(path, (file) => readPage({ file, format, source }, limit, before)))!;

async function whole() {
  const messages = [];
  for await (const message of readTranscriptFile(path, format)) messages.push(message);
  return messages;
}

const steps = fc.array(
  fc.record({
    kind: fc.constantFrom("say", "keyless", "pair", "more", "call", "result", "noise"),
    size: fc.constantFrom(1, 1, 1, 900, 40_000, 150_000),
  }),
  { maxLength: 40, size: "max" },
);

test("pages read backwards hold the same messages and revisions as one reading from the start", async () => {
  await fc.assert(
    fc.asyncProperty(steps, fc.integer({ min: 1, max: 9 }), async (plan, limit) => {
      const calls: string[] = [];
      const lines = plan.map(({ kind, size }, n): Line => {
        const text = `é\u2028${"x".repeat(size)}`;
        if (kind === "say") return { entries: [say(`m${n}`, text)] };
        if (kind === "keyless") return { entries: [say(null, text), say(null, "again")] };
        if (kind === "pair") return { entries: [say(`a${n}`, text), say(`b${n}`, "second")] };
        if (kind === "more") return { entries: [say(null, text)], continues: true };
        if (kind === "result")
          return {
            entries: [
              { type: "tool_result", toolCallId: calls.shift() ?? "none", failed: n % 2 === 0, output: text },
            ],
          };
        if (kind === "noise") return { entries: [] };
        calls.push(`t${n}`);
        return {
          entries: [
            {
              type: "message",
              key: `m${n}`,
              role: "agent",
              time: null,
              parts: [{ type: "tool", toolCallId: `t${n}`, name: "Bash", input: '{"command":"ls"}' }],
            },
          ],
        };
      });
      writeFileSync(path, `${jsonl(lines)}{"entries":[half written`);

      const paged = [];
      let before: string | undefined;
      do {
        const { messages, prevCursor } = await page(limit, before);
        if (prevCursor) expect(messages).toHaveLength(limit);
        paged.unshift(...messages);
        before = prevCursor ?? undefined;
      } while (before);
      expect(paged).toEqual(await whole());
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a tool's result joins its call and raises the revision", async () => {
  const call: Entry = {
    type: "message",
    key: "u7",
    role: "agent",
    time: null,
    parts: [{ type: "tool", toolCallId: "t1", name: "Bash", input: { command: "ls" } }],
  };
  writeFileSync(
    path,
    jsonl([
      { entries: [call] },
      { entries: [{ type: "tool_result", toolCallId: "t1", failed: false, output: "a.txt" }] },
    ]),
  );
  const [message] = (await page(5)).messages;
  expect(Message.parse(message)).toMatchObject({ id: "c/u7", revision: 2 });
  expect(message?.parts[0]).toMatchObject({
    id: "c/u7#0",
    kind: "execute",
    title: "ls",
    status: "completed",
    output: { text: "a.txt", truncated: false },
  });
  expect(Object.keys(message!.parts[0]!)).toHaveLength(17);
});

test("a byte order mark, CRLF and broken lines change nothing", async () => {
  const lines = [{ entries: [say("a", "one")] }, { entries: [say("b", "two")] }];
  writeFileSync(path, jsonl(lines));
  const clean = await whole();
  writeFileSync(path, `\uFEFF${jsonl(lines).replace("\n", "\nnot json\n\n").replaceAll("\n", "\r\n")}`);
  expect(await whole()).toEqual(clean);
  expect(clean).toHaveLength(2);
});

test("a record over 64 MiB becomes a notice and reading goes on", async () => {
  writeFileSync(path, "{");
  truncateSync(path, 65 * 1024 * 1024);
  appendFileSync(path, `\n${jsonl([{ entries: [say("a", "after")] }])}`);
  expect((await whole()).map(({ parts }) => parts[0]?.text)).toEqual([
    "A transcript record over 64 MiB was skipped.",
    "after",
  ]);
});

test("a record on which its format throws becomes a notice and reading goes on", async () => {
  writeFileSync(path, `{}\n${jsonl([{ entries: [say("a", "after")] }])}`);
  expect((await whole()).map(({ parts }) => parts[0]?.text)).toEqual([
    "A transcript record could not be read.",
    "after",
  ]);
});

test("a cursor that names no message is refused", async () => {
  writeFileSync(path, jsonl([{ entries: [say("a", "one")] }, { entries: [say("b", "two")] }]));
  const { prevCursor } = await page(1);
  writeFileSync(path, jsonl([{ entries: [say("a", "one")] }, { entries: [say("c", "two")] }]));
  await expect(page(1, prevCursor!)).rejects.toMatchObject({ code: "invalid_request" });
  await expect(page(1, "nonsense")).rejects.toMatchObject({ code: "invalid_request" });
});

test("search finds text in any letter case, newest first, page by page", async () => {
  writeFileSync(
    path,
    jsonl(
      Array.from({ length: 300 }, (_, n) => ({
        entries: [say(`m${n}`, `${n % 100 === 7 ? "NeedLE" : "hay"} ${"x".repeat(2000)}`)],
      })),
    ),
  );
  const search = async (before?: string) =>
    (await withFile(path, (file) => searchPage({ file, format, source }, "needle", 2, before)))!;
  const first = await search();
  const second = await search(first.prevCursor!);
  expect([...first.messages, ...second.messages].map(({ id }) => id)).toEqual(["c/m207", "c/m107", "c/m7"]);
  expect(second.prevCursor).toBeNull();
});

test("search gives a recent match without reading far back, and its cursor finds the older one", async () => {
  const hay = Array.from({ length: 100 }, (_, n) => say(`m${n}`, "x".repeat(100_000)));
  const entries = [say("old", "needle"), ...hay, say("new", "needle")];
  writeFileSync(path, jsonl(entries.map((entry) => ({ entries: [entry] }))));
  const search = async (before?: string) =>
    (await withFile(path, (file) => searchPage({ file, format, source }, "needle", 20, before)))!;
  const first = await search();
  expect(first.messages.map(({ id }) => id)).toEqual(["c/new"]);
  expect((await search(first.prevCursor!)).messages.map(({ id }) => id)).toEqual(["c/old"]);
});

test("a file that was saved without its last line end reads whole", async () => {
  writeFileSync(path, jsonl([{ entries: [say("a", "one")] }, { entries: [say("b", "two")] }]).trimEnd());
  expect((await whole()).map(({ parts }) => parts[0]?.text)).toEqual(["one", "two"]);
});

function countingFormat() {
  const counted = { reads: 0 };
  const read: TranscriptFormat["read"] = (record, state) => (counted.reads++, format.read(record, state));
  return { counted, format: { ...format, read } };
}

test("the newest page of a huge transcript reads its end alone", async () => {
  const { counted, format } = countingFormat();
  writeFileSync(path, jsonl(Array.from({ length: 50_000 }, (_, n) => ({ entries: [say(`m${n}`, "hay")] }))));
  const newest = await withFile(path, (file) => readPage({ file, format, source }, 50));
  expect(newest?.messages.at(-1)?.id).toBe("c/m49999");
  expect(counted.reads).toBeLessThan(1000);
});

test("a large record is parsed once for all its readers, and again when it has changed", async () => {
  const { counted, format } = countingFormat();
  const write = (letter: string) => {
    const parts = [{ type: "tool" as const, toolCallId: "t", name: "Bash", input: {} }];
    const entries: Entry[] = [
      { type: "message", key: "m", role: "agent", time: null, parts },
      { type: "tool_result", toolCallId: "t", failed: false, output: letter.repeat(2_000_000) },
    ];
    writeFileSync(path, jsonl([{ entries }]));
  };
  const output = async () =>
    (await withFile(path, (file) => readPage({ file, format, source }, 5)))?.messages[0]?.parts[0]?.output;

  write("a");
  expect([await output(), await output()]).toEqual(
    Array(2).fill({ text: "a".repeat(262_144), truncated: true }),
  );
  expect(counted.reads).toBe(1);
  write("b");
  expect((await output())?.text).toBe("b".repeat(262_144));
});

test("a call whose input is nested without end can still be written out", async () => {
  const input = `${"[".repeat(600_000)}${"]".repeat(600_000)}`;
  const call = `{"entries":[{"type":"message","key":"m","role":"agent","time":null,"parts":[{"type":"tool","toolCallId":"t","name":"Bash","input":${input}}]}]}\n`;
  writeFileSync(path, call + jsonl([{ entries: [say("a", "after")] }]));
  expect(JSON.stringify((await page(5)).messages)).toContain("after");
});
