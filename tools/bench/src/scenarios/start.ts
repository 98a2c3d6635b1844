import { CCGRAM, startWorld } from "@ccgram/world";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { percentile, sample, timeMs } from "../measure/samples.js";
import { figure, type Scenario } from "../scenario.js";

export const start: Scenario = async () => {
  await using world = await startWorld();
  const { daemon, telegram } = world;
  await world.startAgent();
  async function restart(): Promise<number> {
    await daemon.restart();
    const poll = telegram.calls("getUpdates").find(({ atMs }) => atMs > daemon.startedAtMs);
    return (poll?.atMs ?? NaN) - daemon.startedAtMs;
  }
  const samples = await sample(41, 200, restart);
  const bare = await sample(11, 50, () => timeMs(() => world.scratch.run(process.execPath, ["-e", ""])));
  const cold = await sample(7, 200, () => {
    rmSync(join(CCGRAM, "../../node_modules/.cache/ccgram"), { recursive: true, force: true });
    return restart();
  });
  return [
    figure("Start to first getUpdates, p50", percentile(samples, 50), "ms", 170),
    figure("The first start of a new build, p50", percentile(cold, 50), "ms"),
    figure("An empty Node program, for comparison, p50", percentile(bare, 50), "ms"),
  ];
};
