import { startWorld, type WorldOptions } from "@ccgram/world";
import { latency, percentile, sample } from "../measure/samples.js";
import { quiet } from "../measure/telegram.js";
import { replying } from "../measure/uses.js";
import { figure, type Scenario } from "../scenario.js";

async function measure(options: WorldOptions, count: number, pauseMs: number): Promise<number[]> {
  await using world = await startWorld(options);
  const agent = await world.startAgent();
  await quiet(world);
  return await sample(count, pauseMs, replying(world, agent));
}

/** Twenty sends a minute allow few samples, so most are taken with flood control off. */
export const reply: Scenario = async () => [
  ...latency("Reply written to Bot API call", await measure({}, 60, 150), { p50: 15, p95: 50 }),
  figure(
    "The same under flood control, p50",
    percentile(await measure({ telegram: { flood: {} } }, 7, 3000), 50),
    "ms",
    15,
  ),
];
