import { startWorld } from "@ccgram/world";
import { timeMs } from "../measure/samples.js";
import { quiet } from "../measure/telegram.js";
import { median, prompting, replying, type Use } from "../measure/uses.js";
import { openIdleWindows } from "../measure/workloads.js";
import { figure, inColumn, type Figure, type Scenario } from "../scenario.js";

const p50 = async (measure: string, use: Use, target?: number): Promise<Figure> =>
  figure(measure, await median(use, 20, 150), "ms", target);

/** One conversation among many windows. */
export const windows: Scenario = async () => {
  await using world = await startWorld();
  const agent = await world.startAgent();
  const figures: Figure[] = [];
  for (const count of [1, 50, 200]) {
    await openIdleWindows(world, count);
    await quiet(world);
    figures.push(
      ...inColumn(
        "p50, by windows",
        `${count}`,
        await p50("Reply to Bot API call", replying(world, agent), 15),
        await p50("Update to Enter", prompting(agent, agent.topic), 25),
        await p50("`GET /v1/sessions`", () => timeMs(() => world.client.sessions())),
      ),
    );
  }
  return figures;
};
