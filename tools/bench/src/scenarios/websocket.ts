import { now, waitFor } from "@ccgram/agent-lab";
import { createNodeClient } from "@ccgram/client/node";
import { startWorld, type World } from "@ccgram/world";
import * as z from "zod";
import { latency, sample } from "../measure/samples.js";
import type { Scenario } from "../scenario.js";

const CLIENTS = 20;
const CLIENTS_PER_DEVICE = 4;

async function pairDevice(world: World): Promise<string> {
  const { code } = z
    .object({ code: z.string() })
    .parse(JSON.parse((await world.cli(["pair", "--json"])).stdout));
  return (await createNodeClient({ url: world.daemon.url }).pair(code, "Benchmark")).deviceToken;
}

export const websocket: Scenario = async () => {
  await using world = await startWorld({ api: true });
  const agent = await world.startAgent();
  let awaited = "";
  let online = 0;
  const arrivals = new Map<number, number>();

  let token = "";
  for (let client = 0; client < CLIENTS; client++) {
    if (client % CLIENTS_PER_DEVICE === 0) token = await pairDevice(world);
    const stream = createNodeClient({ url: world.daemon.url, token }).stream({
      onConnection: (state) => void (online += state === "online" ? 1 : 0),
      onEvent(event) {
        const isAwaited =
          event.type === "message.upsert" && event.data.parts.some(({ text }) => text === awaited);
        if (isAwaited && !arrivals.has(client)) arrivals.set(client, now());
      },
    });
    world.scratch.defer(() => stream.close());
  }
  await waitFor("the clients to connect", () => online >= CLIENTS);

  const rounds = await sample(50, 100, async (index) => {
    awaited = `Reply ${index} is here.`;
    arrivals.clear();
    const writtenAtMs = await agent.says(awaited);
    await waitFor("every client's frame", () => arrivals.size === CLIENTS);
    return [...arrivals.values()].map((atMs) => atMs - writtenAtMs);
  });
  return latency(`Transcript write to WebSocket frame, ${CLIENTS} clients`, rounds.flat(), { p50: 10 });
};
