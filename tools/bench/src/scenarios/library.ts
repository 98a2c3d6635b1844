import { createScratch, waitFor } from "@ccgram/agent-lab";
import { openCore } from "@ccgram/embedded-core";
import { join } from "node:path";
import { repeatTranscript } from "../measure/long-transcripts.js";
import { timeMs } from "../measure/samples.js";
import { figure, inColumn, type Figure, type Scenario } from "../scenario.js";

const PROGRAMS = { claude: "claude", codex: "codex", gemini: "gemini", pi: "pi", antigravity: "agy" };

async function measure(name: string, program: string, megabytes: number): Promise<Figure[]> {
  await using scratch = await createScratch();
  const { home } = scratch;
  const conversation = { id: "long", path: join(home, "long.jsonl") };
  await repeatTranscript(name, conversation.path, megabytes);
  const pane = await scratch.tmux.openWindow({ name, program: ["bash", "-c", `exec -a ${program} cat`] });
  await waitFor("the agent", async () => (await pane.format("#{pane_current_command}")) === program);

  // The real transcript reader; only the proof of which file to read is given.
  const core = await openCore(scratch, join(home, "state"), {
    provider: (real) => ({ ...real, locate: () => Promise.resolve({ conversation, state: null }) }),
  });
  scratch.defer(() => core.close());

  let id = "";
  const openMs = await timeMs(async () => {
    id = (await core.list())[0]?.id ?? "";
    const { items } = await core.readFeed(id, await core.openFeed(id, "start"));
    if (!items.some((item) => item.type === "text" && item.role === "agent"))
      throw new Error(`No latest reply of ${name}.`);
  });
  const pageMs = await timeMs(async () => {
    if ((await core.history(id)).messages.length !== 50) throw new Error(`No full page of ${name}.`);
  });
  return [
    ...inColumn("100 MB; 1 GB", "Latest reply", figure(name, openMs, "ms", 500)),
    ...inColumn("100 MB; 1 GB", "Newest page", figure(name, pageMs, "ms", 100)),
  ];
}

/** The embedded core on each agent's own transcript format. */
export const library: Scenario = async () => {
  const figures: Figure[] = [];
  for (const [name, program] of Object.entries(PROGRAMS)) {
    for (const megabytes of [100, 1000]) figures.push(...(await measure(name, program, megabytes)));
  }
  return figures;
};
