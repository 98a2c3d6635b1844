import { now } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuSeconds } from "../measure/process.js";
import { callsSince, quiet } from "../measure/telegram.js";
import { openIdleWindows } from "../measure/workloads.js";
import { figure, type Scenario } from "../scenario.js";

export const idle: Scenario = async () => {
  await using world = await startWorld();
  await openIdleWindows(world, 50);
  await quiet(world, 10_000);
  const [startedAtMs, cpuBefore] = [now(), await cpuSeconds(world)];
  await sleep(60_000);
  return [
    figure(
      "50 idle windows: CPU of daemon and tmux in a minute",
      (await cpuSeconds(world)) - cpuBefore,
      "s",
      0.3,
    ),
    figure("50 idle windows: calls besides getUpdates", callsSince(world, startedAtMs).length, "", 0),
  ];
};
