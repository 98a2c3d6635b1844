import { claudeRecords, waitFor, type Pane, type StandIn } from "@ccgram/agent-lab";
import type { Session } from "@ccgram/protocol";
import type { World } from "@ccgram/world";
import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { quiet } from "../measure/telegram.js";
import { makeRepository, openIdleWindows, writeConversation } from "../measure/workloads.js";

export const SMALL = {
  windows: 3,
  transcriptMegabytes: 0.05,
  pastConversations: 10,
  projects: 5,
  commands: 3,
  files: 10,
  patchLines: 10,
  fileBytes: 10e3,
  characters: 30,
};

export const LARGE: Sizes = {
  windows: 50,
  transcriptMegabytes: 100,
  pastConversations: 2000,
  projects: 500,
  commands: 300,
  files: 20_000,
  patchLines: 50_000,
  fileBytes: 19e6,
  characters: 50_000,
};

export type Sizes = typeof SMALL;

/** The one changed file with a long patch. It is first among the changes. */
export const PATCHED = "part-0/folder-0/file-0.txt";

/** What every interface is tried on: sessions titled "repository" and "shell", and much else around them. */
export interface Workload {
  world: World;
  sizes: Sizes;
  repository: string;
  /** The name of the repository's last file. */
  lastFile: string;
  /** Also the content of the repository's `data.bin`. */
  bytes: Buffer<ArrayBuffer>;
}

/** Each interface also gets an agent of its own, with a long conversation. */
export interface Stage extends Workload {
  title: string;
  pane: Pane;
  agent: StandIn;
  /** Waits for the session with this title, by default the agent's, to be as wanted. */
  session(title?: string, isReady?: (session: Session) => unknown): Promise<Session>;
}

export async function layOut(world: World, sizes: Sizes): Promise<Workload> {
  const { scratch } = world;
  for (let index = 0; index < sizes.pastConversations; index++) {
    const records = [claudeRecords.prompt(`Task ${index}`), claudeRecords.text("Done. ".repeat(2000))];
    await writeConversation(scratch, () => [records]);
  }
  for (let index = 0; index < sizes.projects; index++)
    mkdirSync(path.join(scratch.home, `Workspace/app-${index}/.git`), { recursive: true });
  for (let index = 0; index < sizes.commands; index++)
    await scratch.write(`.claude/commands/task-${index}.md`, `---\ndescription: Task ${index}\n---\nGo.`);

  const { cwd, files } = await makeRepository(scratch, sizes.files);
  const bytes = randomBytes(sizes.fileBytes);
  writeFileSync(path.join(cwd, "data.bin"), bytes);
  const agent = await world.startAgent("stand-in", { name: "repository", cwd });
  agent.topic.say("Change them. [[work]]");
  await agent.topic.waitForButton("Esc");
  await quiet(world, 1000);
  for (const [index, file] of files.slice(0, sizes.files / 10).entries())
    writeFileSync(file, `changed ${index}\n`.repeat(index === 0 ? sizes.patchLines : 1));
  await agent.says("They are changed.");

  mkdirSync(path.join(scratch.home, "shell"));
  world.group.createTopic("new").say("shell ~/shell");
  await waitFor("the shell", async () => (await world.client.sessions()).find(({ shell }) => shell));
  await openIdleWindows(world, sizes.windows - 1);
  await quiet(world);
  return { world, sizes, repository: cwd, lastFile: `file-${sizes.files - 1}.txt`, bytes };
}
