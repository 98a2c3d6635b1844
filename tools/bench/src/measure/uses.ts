import { now, waitFor, type Pane, type StandIn } from "@ccgram/agent-lab";
import type { Topic } from "@ccgram/telegram-emulator";
import type { World } from "@ccgram/world";
import { percentile, sample } from "./samples.js";
import { arrivalOf } from "./telegram.js";

/** Each gives the milliseconds that one use took. */
export type Use = (index: number) => Promise<number>;

export const median = async (use: Use, count = 5, pauseMs = 200): Promise<number> =>
  percentile(await sample(count, pauseMs, use), 50);

/** From the user's doing to the next accepted call of `method` that holds `text`. */
export async function timeTo(
  world: World,
  method: string,
  text: string,
  doing: () => unknown,
): Promise<number> {
  const sinceMs = now();
  await doing();
  return (await arrivalOf(world, text, { method, sinceMs })) - sinceMs;
}

/** Gives a wait for the moment of the next such entry in the agent's log. */
export function nextLogged(agent: StandIn, type: "enter" | "bytes" | "decision"): () => Promise<number> {
  const earlier = agent.log(type).length;
  return async () => (await waitFor(`"${type}" in the agent's log`, () => agent.log(type)[earlier])).atMs;
}

/** From an update being available to Enter in the pane. */
export const prompting =
  (agent: StandIn, topic: Topic): Use =>
  async (index) => {
    const [entered, sentAtMs] = [nextLogged(agent, "enter"), now()];
    topic.say(`Prompt ${index}`);
    return (await entered()) - sentAtMs;
  };

/** From a reply being written to its Bot API call. */
export const replying =
  (world: World, agent: StandIn): Use =>
  async (index) => {
    const text = `Reply ${index} is here.`;
    const sinceMs = await agent.says(text);
    return (await arrivalOf(world, text, { sinceMs })) - sinceMs;
  };

/** From a dialog being drawn to its card. The dialog is then approved at the desk. */
export const asking =
  (world: World, agent: StandIn & { pane: Pane }): Use =>
  async (index) => {
    const command = `touch file-${index}.txt`;
    const shownAtMs = await agent.asks(command);
    const cardAtMs = await arrivalOf(world, command, { withButtons: true, timeoutMs: 120_000 });
    await agent.pane.keys("1");
    return cardAtMs - shownAtMs;
  };
