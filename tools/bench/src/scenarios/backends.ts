import { now, waitFor } from "@ccgram/agent-lab";
import { BACKEND_NAMES, startWorldOn, type BackendName } from "@ccgram/world";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuSeconds, memoryMiB } from "../measure/process.js";
import { percentile, sample } from "../measure/samples.js";
import { arrivalOf, quiet } from "../measure/telegram.js";
import { figure, type Figure, type Scenario } from "../scenario.js";

const AGENTS = 5;
const SAMPLES = 20;
const IDLE_MS = 30_000;

async function measure(backend: BackendName): Promise<Figure[]> {
  await using world = await startWorldOn(backend);
  const agent = await world.createStandIn("busy");
  const topic = await world.group.waitForTopic("busy");
  for (let count = 1; count < AGENTS; count++) await world.createStandIn(`idle-${count}`);
  await quiet(world, 10_000);

  const cpuBefore = await cpuSeconds(world);
  await sleep(IDLE_MS);
  const cpuPerMinute = (((await cpuSeconds(world)) - cpuBefore) * 60_000) / IDLE_MS;
  const memory = memoryMiB(world);

  const prompts = await sample(SAMPLES, 400, async (index) => {
    const sentAtMs = now();
    topic.say(`Prompt ${index}`);
    return (
      (await waitFor("Enter", () => agent.log("enter")[index], { explain: () => world.describe() })).atMs -
      sentAtMs
    );
  });
  const replies = await sample(SAMPLES, 400, async (index) => {
    const writtenAtMs = await agent.says(`Reply ${index} is here.`);
    return (await arrivalOf(world, `Reply ${index} is here.`)) - writtenAtMs;
  });
  return [
    figure(`${backend}: update available to Enter, p50`, percentile(prompts, 50), "ms"),
    figure(`${backend}: reply written to Bot API call, p50`, percentile(replies, 50), "ms"),
    figure(`${backend}: CPU in a minute, ${AGENTS} idle agents`, cpuPerMinute, "s"),
    figure(`${backend}: resident memory, ${AGENTS} idle agents`, memory, "MiB"),
  ];
}

/** Herdr and agterm are stand-ins, whose own CPU is not counted. */
export const backends: Scenario = async () => {
  const figures: Figure[] = [];
  for (const backend of BACKEND_NAMES) figures.push(...(await measure(backend)));
  return figures;
};
