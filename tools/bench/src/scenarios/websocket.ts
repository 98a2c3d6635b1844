import { now, waitFor } from "@ccgram/agent-lab";
import { createNodeClient } from "@ccgram/client/node";
import { startWorld } from "@ccgram/world";
import { pairDevice } from "../measure/commands.js";
import { latency, sample } from "../measure/samples.js";
import type { Figure, Scenario } from "../scenario.js";

const DEVICES = 5;

async function measure(clients: number, target?: number): Promise<Figure[]> {
  await using world = await startWorld({ api: true });
  const agent = await world.startAgent();
  let awaited = "";
  let online = 0;
  const arrivals = new Map<number, number>();

  let token = "";
  for (let client = 0; client < clients; client++) {
    if (client % (clients / DEVICES) === 0) token = (await pairDevice(world)).deviceToken;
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
  await waitFor("the clients to connect", () => online >= clients);

  const rounds = await sample(50, 100, async (index) => {
    awaited = `Reply ${index} is here.`;
    arrivals.clear();
    const writtenAtMs = await agent.says(awaited);
    await waitFor("every client's frame", () => arrivals.size === clients);
    return [...arrivals.values()].map((atMs) => atMs - writtenAtMs);
  });
  return latency(`Transcript write to WebSocket frame, ${clients} clients`, rounds.flat(), { p50: target });
}

export const websocket: Scenario = async () => [...(await measure(20, 10)), ...(await measure(100))];
