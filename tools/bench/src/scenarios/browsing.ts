import { claudeRecords, createLineWriter, now, transcriptPath, waitFor } from "@ccgram/agent-lab";
import { MAIN_PANE } from "@ccgram/protocol";
import { startWorld, type World } from "@ccgram/world";
import { randomBytes, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { timeMs } from "../measure/samples.js";
import { quiet } from "../measure/telegram.js";
import { median, says, timeUntil } from "../measure/uses.js";
import { makeRepository, openIdleWindows, writeLongConversation } from "../measure/workloads.js";
import type { Figure, Scenario } from "../scenario.js";

interface Sizes {
  transcriptMegabytes: number;
  pastConversations: number;
  windows: number;
  files: number;
  uploadBytes: number;
}

async function writePastConversations({ scratch }: World, count: number): Promise<void> {
  for (let index = 0; index < count; index++) {
    const id = randomUUID();
    const records = [claudeRecords.prompt(`Task ${index}`), claudeRecords.text("Done. ".repeat(2000))];
    await scratch.write(
      transcriptPath(path.join(scratch.home, ".claude"), scratch.project, id),
      records.map(createLineWriter(id, scratch.project)).join(""),
    );
  }
}

async function timeAttaching({ client }: World, sessionId: string): Promise<number> {
  let drawn: { atMs: number } | undefined;
  const onData = (): void => void (drawn ??= { atMs: now() });
  const startMs = now();
  const viewer = await client.attach(sessionId, MAIN_PANE, { onSize() {}, onClose() {}, onData });
  const { atMs } = await waitFor("the screen", () => drawn);
  viewer.close();
  return atMs - startMs;
}

async function browse(label: string, sizes: Sizes): Promise<Figure[]> {
  await using world = await startWorld();
  const { client } = world;
  await writePastConversations(world, sizes.pastConversations);
  const long = await writeLongConversation(world, sizes.transcriptMegabytes);
  const agent = await world.startAgent("stand-in", { name: "long", args: ["--resume", long.id] });
  const { cwd, files } = await makeRepository(world, sizes.files);
  await world.startAgent("stand-in", { name: "repository", cwd });
  for (const file of files.slice(0, sizes.files / 10)) writeFileSync(file, "changed\n");
  await openIdleWindows(world, sizes.windows);
  await quiet(world);
  const idOf = async (title: string): Promise<string> =>
    (await waitFor(title, async () => (await client.sessions()).find((it) => it.title === title))).id;
  const [id, repository] = [await idOf("long"), await idOf("repository")];
  const blob = new Blob([randomBytes(sizes.uploadBytes)]);
  const uploaded = await client.upload(blob, "data.bin");

  const figures: Figure[] = [];
  const commands = {
    "/history": long.lastReply,
    "/last": long.lastReply,
    "/resume": "Resume which",
    "/sessions": "Claude",
  };
  for (const [command, text] of Object.entries(commands))
    figures.push(
      await median(`${label}: Telegram ${command}`, says(world, agent.topic, command, "sendMessage", text)),
    );
  const calls: Record<string, () => Promise<unknown>> = {
    "past conversations": () => client.conversations({ provider: "claude" }),
    "a search that finds a recent reply": () => client.search(id, { q: "last step", limit: 1 }),
    "the screen": () => client.terminal(id),
    "finding a file": () => client.files(repository, { q: `file-${sizes.files - 1}.txt` }),
    changes: () => client.changes(repository, "tree"),
    upload: () => client.upload(blob, "data.bin"),
    download: () => client.download(uploaded.id),
  };
  for (const [what, call] of Object.entries(calls))
    figures.push(await median(`${label}: API, ${what}`, () => timeMs(call)));
  figures.push(await median(`${label}: API, attaching a terminal`, () => timeAttaching(world, id)));

  const viewer = await client.attach(id, MAIN_PANE, { onSize() {}, onClose() {}, onData() {} });
  const key = (): Promise<number> => {
    const earlier = agent.log("bytes").length;
    return timeUntil(
      () => viewer.write("a"),
      () => agent.log("bytes")[earlier],
    );
  };
  figures.push(await median(`${label}: API, a key in that terminal`, key));
  viewer.close();
  return figures;
}

/** Looking around, in a small set-up and in a large one. Medians of five. */
export const browsing: Scenario = async () => [
  ...(await browse("Small", {
    transcriptMegabytes: 0.05,
    pastConversations: 10,
    windows: 2,
    files: 10,
    uploadBytes: 10e3,
  })),
  ...(await browse("Large", {
    transcriptMegabytes: 100,
    pastConversations: 2000,
    windows: 50,
    files: 20_000,
    uploadBytes: 19e6,
  })),
];
