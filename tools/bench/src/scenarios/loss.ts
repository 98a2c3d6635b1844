import { now, waitFor } from "@ccgram/agent-lab";
import type { Topic } from "@ccgram/telegram-emulator";
import { startWorld } from "@ccgram/world";
import { setTimeout as sleep } from "node:timers/promises";
import { sample } from "../measure/samples.js";
import { arrivalOf, callsSince } from "../measure/telegram.js";
import { burst } from "../measure/workloads.js";
import { figure, type Figure, type Scenario } from "../scenario.js";

const missing = (topic: Topic, texts: string[]): number =>
  texts.filter((text) => !topic.text().includes(text)).length;

/** Replies keep their order, so a text that has not come before the last one is lost. */
const LAST = "Nothing follows this.";

async function acrossCrash(): Promise<Figure[]> {
  await using world = await startWorld({ telegram: { flood: {} } });
  const agent = await world.startAgent();
  const { steps, texts } = burst();
  // Holding back the send that ends the burst makes sure that the kill lands inside it.
  const held = world.telegram.fail(
    /^(send|edit)Message/,
    { type: "hang" },
    { when: ({ text }) => String(text).includes(`Finding ${texts.length} `) },
  );
  await agent.play(steps);
  await waitFor("the burst to be under way", () => held.hits);
  await world.daemon.crash();
  await world.daemon.start();
  await agent.says(LAST);
  await arrivalOf(world, LAST, { timeoutMs: 180_000 });
  return [figure(`Texts lost to kill -9 in a burst, of ${texts.length}`, missing(agent.topic, texts), "", 0)];
}

async function acrossOutage(): Promise<Figure[]> {
  await using world = await startWorld({ telegram: { flood: {} } });
  const agent = await world.startAgent();
  world.telegram.goOffline();
  const texts = await sample(11, 18_000 / 11, async (index) => {
    const text = `Written in the outage, number ${index}.`;
    await agent.says(text);
    return text;
  });
  await agent.says(LAST);
  // No fresh write may prompt the first send.
  await sleep(2000);
  world.telegram.goOnline();
  const onlineAtMs = now();
  await arrivalOf(world, LAST, { timeoutMs: 180_000 });
  const resumedAtMs =
    callsSince(world, onlineAtMs).find(({ method }) => method === "sendMessage")?.atMs ?? NaN;
  return [
    figure(`Texts lost to a 20 s outage, of ${texts.length}`, missing(agent.topic, texts), "", 0),
    figure("End of the outage to the first send", (resumedAtMs - onlineAtMs) / 1000, "s", 5),
  ];
}

export const loss: Scenario = async () => [...(await acrossCrash()), ...(await acrossOutage())];
