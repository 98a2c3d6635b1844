import type { Finished } from "@ccgram/agent-lab";
import type { Client } from "@ccgram/client";
import { createNodeClient } from "@ccgram/client/node";
import type { World } from "@ccgram/world";
import * as z from "zod";

/** Gives what the program printed, and throws if it failed. */
export async function succeed(running: Promise<Finished>): Promise<string> {
  const { code, stdout, stderr } = await running;
  if (code !== 0) throw new Error(`${stdout.slice(-2000)}${stderr}`);
  return stdout;
}

/** The daemon allows five a minute. */
export async function pairDevice(world: World): ReturnType<Client["pair"]> {
  const { code } = z
    .object({ code: z.string() })
    .parse(JSON.parse(await succeed(world.cli(["pair", "--json"]))));
  return createNodeClient({ url: world.daemon.url }).pair(code, "Benchmark");
}
