import { startWorld } from "@ccgram/world";
import { latency, sample } from "../measure/samples.js";
import { quiet } from "../measure/telegram.js";
import { asking } from "../measure/uses.js";
import type { Scenario } from "../scenario.js";

async function measure(args: string[]): Promise<number[]> {
  await using world = await startWorld();
  const agent = await world.startAgent("stand-in", { args });
  await quiet(world);
  return await sample(15, 1000, asking(world, agent));
}

export const dialog: Scenario = async () => [
  ...latency("Dialog to its card, with a pid file", await measure([]), { p50: 150 }),
  ...latency("Dialog to its card, from the screen alone", await measure(["--no-pid-file"]), { p50: 1200 }),
];
