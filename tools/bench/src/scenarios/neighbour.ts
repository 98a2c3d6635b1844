import { claudeRecords, createLineWriter, waitFor } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { appendFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { loopDelay, REPORTS_LOOP_DELAY } from "../measure/loop-delay.js";
import { memoryMiB } from "../measure/process.js";
import { percentile, sample, timeMs } from "../measure/samples.js";
import { arrivalOf } from "../measure/telegram.js";
import { replying } from "../measure/uses.js";
import { LAST_REPLY, writeLongConversation } from "../measure/workloads.js";
import { figure, type Scenario } from "../scenario.js";

/** A small session goes on talking while a large one is searched, paged and given 20 MB records. */
export const neighbour: Scenario = async () => {
  await using world = await startWorld({ settings: REPORTS_LOOP_DELAY });
  const id = await writeLongConversation(world.scratch, 1000);
  const small = await world.startAgent("stand-in", { name: "small" });
  const large = await world.startAgent("stand-in", { name: "large", args: ["--resume", id] });
  await large.topic.waitFor(LAST_REPLY);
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
  const [{ searchMs, hugeMs }, replies] = await Promise.all([load(), sample(40, 60, replying(world, small))]);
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
