import { BACKEND_NAMES, startWorldOn, type BackendName, type World } from "@ccgram/world";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuSeconds, memoryMiB } from "../measure/process.js";
import { timeMs } from "../measure/samples.js";
import { quiet } from "../measure/telegram.js";
import { median, prompting, replying } from "../measure/uses.js";
import { figure, inColumn, type Figure, type Scenario } from "../scenario.js";

const AGENTS = 5;
const SAMPLES = 20;
/** As long as the time between two sweeps. */
const IDLE_MS = 30_000;

const listingWorkspaces = ({ client }: Pick<World, "client">): Promise<number> =>
  timeMs(async () => {
    if ((await client.workspaces()).length === 0) throw new Error("No workspace is listed.");
  });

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

  return inColumn(
    "Backend",
    backend,
    figure("Update to Enter, p50", await median(prompting(agent, topic), SAMPLES, 200), "ms"),
    figure("Reply to Bot API call, p50", await median(replying(world, agent), SAMPLES, 200), "ms"),
    ...(backend === "herdr" ? [figure("List the workspaces", await listingWorkspaces(world), "ms")] : []),
    figure(`CPU a minute, ${AGENTS} idle agents`, cpuPerMinute, "s"),
    figure("Resident memory", memory, "MiB"),
  );
}

/** Herdr and agterm are stand-ins, whose own CPU is not counted. */
export const backends: Scenario = async () => {
  const figures: Figure[] = [];
  for (const backend of BACKEND_NAMES) figures.push(...(await measure(backend)));
  return figures;
};
