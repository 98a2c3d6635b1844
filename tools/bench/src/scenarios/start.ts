import { startWorld } from "@ccgram/world";
import { percentile, sample, timeMs } from "../measure/samples.js";
import { figure, type Scenario } from "../scenario.js";

export const start: Scenario = async () => {
  await using world = await startWorld();
  const { daemon, telegram } = world;
  await world.startAgent();
  const samples = await sample(11, 200, async () => {
    await daemon.restart();
    const poll = telegram.calls("getUpdates").find(({ atMs }) => atMs > daemon.startedAtMs);
    return (poll?.atMs ?? NaN) - daemon.startedAtMs;
  });
  const bare = await sample(11, 50, () => timeMs(() => world.scratch.run(process.execPath, ["-e", ""])));
  return [
    figure("Start to first getUpdates, p50", percentile(samples, 50), "ms", 170),
    figure("An empty Node program, for comparison, p50", percentile(bare, 50), "ms"),
  ];
};
