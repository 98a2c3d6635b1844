import { now, waitFor } from "@ccgram/agent-lab";
import type { Call } from "@ccgram/telegram-emulator";
import type { World } from "@ccgram/world";

/** The calls since a moment, other than `getUpdates`. */
export const callsSince = (world: World, sinceMs: number): Call[] =>
  world.telegram.calls().filter(({ method, atMs }) => method !== "getUpdates" && atMs >= sinceMs);

export const throttledSince = (world: World, sinceMs: number): number =>
  callsSince(world, sinceMs).filter(({ status }) => status === 429).length;

interface Wanted {
  method?: string | undefined;
  sinceMs?: number;
  withButtons?: boolean;
  timeoutMs?: number;
}

/** Waits until Telegram accepts a call that holds the text, and returns when that call arrived. */
export async function arrivalOf(
  world: World,
  text: string,
  { method, sinceMs = 0, withButtons = false, timeoutMs = 60_000 }: Wanted = {},
): Promise<number> {
  const holdsText = ({ atMs, status, parameters }: Call): boolean =>
    atMs >= sinceMs &&
    status === 200 &&
    String(parameters.text ?? parameters.caption).includes(text) &&
    (!withButtons || parameters.reply_markup !== undefined);
  const options = { timeoutMs, explain: () => world.describe() };
  return (await waitFor(`"${text}" in Telegram`, () => world.telegram.calls(method).find(holdsText), options))
    .atMs;
}

/** Waits until the daemon has had nothing to tell Telegram for a while. */
export async function quiet(world: World, forMs = 2000): Promise<void> {
  const sinceMs = now();
  const isQuiet = (): boolean => now() - (callsSince(world, sinceMs).at(-1)?.atMs ?? sinceMs) > forMs;
  await waitFor("the daemon to fall quiet", isQuiet, { timeoutMs: 180_000 });
}

/** Gives back what setting up has spent of the chat's budget, on both sides, without waiting a minute. */
export async function restoreBudget(world: World): Promise<void> {
  await quiet(world);
  await world.daemon.crash();
  world.telegram.passTime(60_000);
  await world.daemon.start();
  await quiet(world);
}
