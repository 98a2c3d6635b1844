import { now, waitFor } from "@ccgram/agent-lab";
import type { Topic } from "@ccgram/telegram-emulator";
import type { World } from "@ccgram/world";
import { figure, type Figure } from "../scenario.js";
import { percentile, sample } from "./samples.js";

export const SAMPLES = 5;

/** Each gives the milliseconds that one use took. */
export type Use = (index: number) => Promise<number>;

export const median = async (measure: string, use: Use, target?: number): Promise<Figure> =>
  figure(measure, percentile(await sample(SAMPLES, 200, use), 50), "ms", target);

/** From the user's doing to the arrival of the next accepted call of `method` that holds `text`. */
export async function timeTo(
  world: World,
  method: string,
  text: string,
  doing: () => unknown,
): Promise<number> {
  const startMs = now();
  await doing();
  const arrival = (): { atMs: number } | undefined =>
    world.telegram
      .calls(method)
      .find(
        ({ atMs, status, parameters }) =>
          atMs >= startMs && status === 200 && String(parameters.text).includes(text),
      );
  return (await waitFor(`${method} ${text}`, arrival, { explain: () => world.describe() })).atMs - startMs;
}

export const says =
  (world: World, topic: Topic, words: string, method: string, text = ""): Use =>
  () =>
    timeTo(world, method, text, () => topic.say(words));

/** From the user's doing to the moment that `arrival` gives. */
export async function timeUntil(
  doing: () => unknown,
  arrival: () => { atMs: number } | undefined,
): Promise<number> {
  const startMs = now();
  await doing();
  return (await waitFor("the effect", arrival)).atMs - startMs;
}
