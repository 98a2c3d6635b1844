import {
  claudeRecords,
  createLineWriter,
  transcriptPath,
  waitFor,
  type Scratch,
  type Step,
} from "@ccgram/agent-lab";
import type { World } from "@ccgram/world";
import { randomUUID } from "node:crypto";
import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { succeed } from "./commands.js";

export const toolStep = (index: number): Step => ({
  type: "tool",
  name: "Bash",
  input: { command: `npm test -- part-${index}` },
  output: `part-${index}: 12 passed\n`.repeat(5),
});

/** 200 records: 68 texts, with 66 tool calls and their results between them. */
export function burst(): { steps: Step[]; texts: string[] } {
  const texts = Array.from(
    { length: 68 },
    (_, index) => `Finding ${index + 1} of the review is that this part works as its tests say it should.`,
  );
  const steps = texts.flatMap((text, index): Step[] => [
    { type: "say", text },
    ...(index < 66 ? [toolStep(index)] : []),
  ]);
  return { steps: [...steps, { type: "finish" }], texts };
}

/** Writes a past Claude conversation in the project, and returns its id. */
export async function writeConversation(
  scratch: Scratch,
  turns: (bytesSoFar: () => number) => Iterable<object[]>,
): Promise<string> {
  const id = randomUUID();
  const lineOf = createLineWriter(id, scratch.project);
  const file = await scratch.write(
    transcriptPath(path.join(scratch.home, ".claude"), scratch.project, id),
    "",
  );
  let bytes = 0;
  await pipeline(function* () {
    for (const turn of turns(() => bytes)) {
      const lines = turn.map(lineOf).join("");
      bytes += lines.length;
      yield lines;
    }
  }, createWriteStream(file));
  return id;
}

export const FIRST_PROMPT = "Look at part 0.";
export const LAST_REPLY = "That was the last step.";

/** One of about this size, from `FIRST_PROMPT` to `LAST_REPLY`. */
export function writeLongConversation(scratch: Scratch, megabytes: number): Promise<string> {
  function* turns(bytesSoFar: () => number): Generator<object[]> {
    for (let index = 0; bytesSoFar() < megabytes * 1e6; index++) {
      const call = claudeRecords.toolCall("Read", { file_path: `src/part-${index}.ts` });
      yield [
        claudeRecords.prompt(`Look at part ${index}.`),
        call.record,
        claudeRecords.toolResult(
          call.id,
          `export const part = ${index};\n`.repeat(20 + ((index * 37) % 400)),
        ),
        claudeRecords.text(`Part ${index} looks right.`),
        claudeRecords.turnEnd(900),
      ];
    }
    yield [claudeRecords.prompt("Is that all?"), claudeRecords.text(LAST_REPLY), claudeRecords.turnEnd(900)];
  }
  return writeConversation(scratch, turns);
}

/** Opens idle agents until there are this many, and waits for all their topics. */
export async function openIdleWindows(world: World, total: number): Promise<void> {
  for (let index = world.group.topics().length; index < total; index++)
    await world.standIns.launchIdle(`idle-${index}`);
  await waitFor(`${total} topics`, () => world.group.topics().length >= total, { timeoutMs: 300_000 });
}

export async function makeRepository(
  scratch: Scratch,
  fileCount: number,
): Promise<{ cwd: string; files: string[] }> {
  const cwd = path.join(scratch.home, `files-${fileCount}`);
  const files = Array.from({ length: fileCount }, (_, index) =>
    path.join(
      cwd,
      `part-${Math.floor(index / 5000)}`,
      `folder-${Math.floor(index / 100)}`,
      `file-${index}.txt`,
    ),
  );
  for (const [index, file] of files.entries()) {
    if (index % 100 === 0) mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, "line\n");
  }
  const script =
    "git init -q && git add . && git -c user.name=B -c user.email=b@example.com -c gc.auto=0 commit -qm First";
  scratch.addProgram("git");
  await succeed(scratch.run("sh", ["-c", script], { cwd }));
  return { cwd, files };
}
