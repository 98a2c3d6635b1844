import * as z from "zod";
import type { FeatureFactory } from "../bot.js";
import { EVERYWHERE } from "../place.js";

/** Keeps Telegram's `/` menu up to date. A failure never holds up the start. */
export const commandMenu: FeatureFactory = (bot) => {
  const registered = bot.memory.slot("menu.registered", z.string());
  const register = bot.tasks.worker("registering commands", async () => {
    const commands = bot.features
      .flatMap((feature) => feature.commands ?? [])
      .filter(({ menu }) => menu)
      .map(({ name, description }) => ({ command: name, description }));
    const wanted = JSON.stringify([bot.id, commands]);
    if (registered.get(EVERYWHERE) === wanted) return;
    await bot.api.call("setMyCommands", { commands }, { signal: bot.tasks.signal });
    registered.set(EVERYWHERE, wanted);
  });
  return { start: () => register.poke(EVERYWHERE) };
};
