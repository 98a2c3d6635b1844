import { startWorld } from "@ccgram/world";
import { memoryMiB } from "../measure/process.js";
import { quiet } from "../measure/telegram.js";
import { openIdleWindows } from "../measure/workloads.js";
import { figure, type Figure, type Scenario } from "../scenario.js";

/** V8 gives memory back only once it has been idle for a while. */
const SETTLE_MS = 30_000;

export const memory: Scenario = async () => {
  await using world = await startWorld();
  async function withWindows(count: number, target: number): Promise<Figure> {
    await openIdleWindows(world, count);
    await quiet(world, SETTLE_MS);
    return figure(`Resident memory, idle, windows: ${count}`, memoryMiB(world), "MiB", target);
  }
  return [await withWindows(1, 75), await withWindows(200, 100)];
};
