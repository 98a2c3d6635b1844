import { startWorld } from "@ccgram/world";
import { arrivalOf, callsSince, restoreBudget, throttledSince } from "../measure/telegram.js";
import * as workloads from "../measure/workloads.js";
import { figure, type Scenario } from "../scenario.js";

export const burst: Scenario = async () => {
  await using world = await startWorld({ telegram: { flood: {} } });
  const [busy, other] = [await world.startAgent(), await world.startAgent()];
  await restoreBudget(world);

  const { steps, texts } = workloads.burst();
  const startedAtMs = await busy.play(steps);
  const otherAtMs = await other.says("Meanwhile, over here.");
  const endedAtMs = Math.max(
    ...(await Promise.all(texts.map((text) => arrivalOf(world, text, { timeoutMs: 700_000 })))),
  );
  const otherMs = (await arrivalOf(world, "Meanwhile, over here.")) - otherAtMs;
  const calls = callsSince(world, startedAtMs).filter(
    ({ atMs, parameters }) => atMs <= endedAtMs && parameters.message_thread_id !== other.topic.id,
  );
  return [
    figure("200 records at once: until the last text", (endedAtMs - startedAtMs) / 1000, "s", 3),
    figure("200 records at once: calls", calls.length, "", 6),
    figure("200 records at once: 429s", throttledSince(world, startedAtMs), "", 0),
    figure("A reply in another topic meanwhile", otherMs / 1000, "s", 1.5),
  ];
};
