import { claudeRecords, createLineWriter, now, waitFor } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { appendFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { loopDelay, REPORTS_LOOP_DELAY } from "../measure/loop-delay.js";
import { memoryMiB } from "../measure/process.js";
import { percentile, sample, timeMs } from "../measure/samples.js";
import { arrivalOf, quiet } from "../measure/telegram.js";
import { openIdleWindows, writeLongConversation } from "../measure/workloads.js";
import { figure, type Figure, type Scenario } from "../scenario.js";

/** One conversation among many windows. */
export const windows: Scenario = async () => {
  await using world = await startWorld();
  const agent = await world.startAgent();
  const figures: Figure[] = [];
  for (const count of [1, 50, 200]) {
    await openIdleWindows(world, count);
    await quiet(world);
    const p50 = async (
      what: string,
      take: (index: number) => Promise<number>,
      target?: number,
    ): Promise<void> =>
      void figures.push(
        figure(`Windows: ${count}: ${what}, p50`, percentile(await sample(20, 150, take), 50), "ms", target),
      );

    await p50(
      "reply to Bot API call",
      async (index) => {
        const text = `Reply ${index} among ${count}.`;
        const writtenAtMs = await agent.says(text);
        return (await arrivalOf(world, text)) - writtenAtMs;
      },
      15,
    );
    await p50(
      "update to Enter",
      async () => {
        const [earlier, sentAtMs] = [agent.log("enter").length, now()];
        agent.topic.say(`Prompt ${earlier}`);
        return (await waitFor("Enter", () => agent.log("enter")[earlier])).atMs - sentAtMs;
      },
      25,
    );
    await p50("GET /v1/sessions", () => timeMs(() => world.client.sessions()));
  }
  return figures;
};

/** A small session goes on talking while a large one is searched, paged and given 20 MB records. */
export const neighbour: Scenario = async () => {
  await using world = await startWorld({ settings: REPORTS_LOOP_DELAY });
  const { id, lastReply } = await writeLongConversation(world, 1000);
  const small = await world.startAgent("stand-in", { name: "small" });
  const large = await world.startAgent("stand-in", { name: "large", args: ["--resume", id] });
  await large.topic.waitFor(lastReply);
  const session = await waitFor("the session", async () =>
    (await world.client.sessions()).find(({ title }) => title === "large"),
  );
  const lineOf = createLineWriter(id, world.scratch.project);
  const hugeTurns = [1, 2, 3].map((round) => {
    const call = claudeRecords.toolCall("Bash", { command: "cat build.log" });
    const text = `That was log ${round}.`;
    const records = [
      call.record,
      claudeRecords.toolResult(call.id, "a line of a long log\n".repeat(500_000)),
      claudeRecords.text(text),
    ];
    return { text, bytes: Buffer.from(records.map(lineOf).join("")) };
  });
  await loopDelay(world);

  async function load(): Promise<{ searchMs: number[]; hugeMs: number[] }> {
    const times = { searchMs: [] as number[], hugeMs: [] as number[] };
    for (const { text, bytes } of hugeTurns) {
      times.searchMs.push(await timeMs(() => world.client.search(session.id, { q: "nowhere to be found" })));
      await appendFile(large.conversation().transcript, bytes);
      times.hugeMs.push(await timeMs(() => arrivalOf(world, text)));
      await world.client.history(session.id);
      await sleep(200);
    }
    return times;
  }
  const [{ searchMs, hugeMs }, replies] = await Promise.all([
    load(),
    sample(40, 60, async (index) => {
      const writtenAtMs = await small.says(`Reply ${index} is here.`);
      return (await arrivalOf(world, `Reply ${index} is here.`)) - writtenAtMs;
    }),
  ]);
  const { p99Ms, maxMs } = await loopDelay(world);
  return [
    figure("Beside a busy 1 GB session: event-loop delay, p99", p99Ms, "ms", 50),
    figure("Beside a busy 1 GB session: event-loop delay, most", maxMs, "ms"),
    figure("Beside a busy 1 GB session: reply to Bot API call, p50", percentile(replies, 50), "ms"),
    figure("A reply behind a 20 MB record, p50", percentile(hugeMs, 50), "ms"),
    figure("A search through 64 MiB that finds nothing, p50", percentile(searchMs, 50), "ms"),
    figure("Peak memory in that run", memoryMiB(world, "peak"), "MiB"),
  ];
};
