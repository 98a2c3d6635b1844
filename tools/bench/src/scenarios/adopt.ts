import { now } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { memoryMiB } from "../measure/process.js";
import { arrivalOf, quiet } from "../measure/telegram.js";
import { LAST_REPLY, writeLongConversation } from "../measure/workloads.js";
import { figure, type Scenario } from "../scenario.js";

export const adopt: Scenario = async () => {
  await using world = await startWorld({ telegram: { flood: {} } });
  const id = await writeLongConversation(world.scratch, 100);
  // The clock starts before the window exists, so the figure includes the stand-in's own start.
  const openedAtMs = now();
  await world.startAgent("stand-in", { args: ["--resume", id] });
  const firstReplyMs = (await arrivalOf(world, LAST_REPLY)) - openedAtMs;
  await quiet(world);
  return [
    figure("Adopt a 100 MB transcript: first reply", firstReplyMs / 1000, "s", 0.5),
    figure("Adopt a 100 MB transcript: peak memory", memoryMiB(world, "peak"), "MiB", 95),
  ];
};
