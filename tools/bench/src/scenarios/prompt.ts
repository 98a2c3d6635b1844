import { startWorld } from "@ccgram/world";
import { latency, sample } from "../measure/samples.js";
import { quiet } from "../measure/telegram.js";
import { prompting } from "../measure/uses.js";
import type { Scenario } from "../scenario.js";

export const prompt: Scenario = async () => {
  await using world = await startWorld();
  const agent = await world.startAgent();
  await quiet(world);
  const samples = await sample(60, 200, prompting(agent, agent.topic));
  return latency("Update available to Enter in the pane", samples, { p50: 25, p95: 60 });
};
