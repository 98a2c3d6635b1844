import { now, waitFor } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { memoryMiB } from "../measure/process.js";
import { percentile, sample } from "../measure/samples.js";
import { LAST_REPLY, writeLongConversation } from "../measure/workloads.js";
import { figure, type Scenario } from "../scenario.js";

export const history: Scenario = async () => {
  await using world = await startWorld();
  const id = await writeLongConversation(world.scratch, 100);
  await (await world.startAgent("stand-in", { args: ["--resume", id] })).topic.waitFor(LAST_REPLY);
  const session = await waitFor("the session", async () => (await world.client.sessions())[0]);
  const samples = await sample(20, 100, async () => {
    const askedAtMs = now();
    const { messages } = await world.client.history(session.id);
    const tookMs = now() - askedAtMs;
    if (!JSON.stringify(messages).includes(LAST_REPLY))
      throw new Error("The newest page lacks the last reply.");
    return tookMs;
  });
  let before: string | undefined;
  for (let page = 0; page < 90; page++)
    before = (await world.client.history(session.id, { before })).prevCursor ?? undefined;
  return [
    figure("Newest history page of a 100 MB transcript, first time", samples[0] ?? NaN, "ms", 100),
    figure("Newest history page of a 100 MB transcript, p50", percentile(samples, 50), "ms", 100),
    figure("Resident memory after 90 pages of history", memoryMiB(world), "MiB"),
  ];
};
