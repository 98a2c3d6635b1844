import { startWorld } from "@ccgram/world";
import { percentile, sample } from "../measure/samples.js";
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
  return [figure("Start to first getUpdates, p50", percentile(samples, 50), "ms", 170)];
};
