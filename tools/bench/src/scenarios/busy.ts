import { now } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { sample } from "../measure/samples.js";
import { arrivalOf, restoreBudget, throttledSince } from "../measure/telegram.js";
import { asking } from "../measure/uses.js";
import { toolStep } from "../measure/workloads.js";
import { figure, type Scenario } from "../scenario.js";

const AGENTS = 10;
const WORK_SECONDS = 75;

/** Ten agents in one group each run a tool a second and speak every fifth, while an eleventh asks for permission. */
export const busy: Scenario = async () => {
  await using world = await startWorld({ telegram: { flood: {} } });
  const asker = await world.startAgent();
  const agents = await sample(AGENTS, 0, () => world.startAgent());
  await restoreBudget(world);
  const startedAtMs = now();

  const answers = agents.map(async (agent, number) => {
    await sample(WORK_SECONDS, 1000, (index) =>
      agent.play([
        toolStep(index),
        ...(index % 5 === 0 ? [{ type: "say", text: `Agent ${number} is at step ${index}.` } as const] : []),
      ]),
    );
    const text = `Agent ${number} has finished.`;
    const writtenAtMs = await agent.says(text);
    return arrivalOf(world, text, { timeoutMs: 300_000 }).then(
      (atMs) => atMs - writtenAtMs,
      () => undefined,
    );
  });
  const requests = sample(4, (WORK_SECONDS * 1000) / 5, asking(world, asker));

  const [requestsMs, ...answersMs] = await Promise.all([requests, ...answers]);
  const arrivedMs = answersMs.filter((ms) => ms !== undefined);
  return [
    figure("Ten busy agents: 429s", throttledSince(world, startedAtMs), "", 0),
    figure("Ten busy agents: slowest request card", Math.max(...requestsMs) / 1000, "s", 3),
    figure("Ten busy agents: final answers missing", AGENTS - arrivedMs.length, "", 0),
    figure("Ten busy agents: slowest final answer", Math.max(...arrivedMs) / 1000, "s"),
  ];
};
