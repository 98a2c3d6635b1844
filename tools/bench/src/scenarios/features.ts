import { now, waitFor } from "@ccgram/agent-lab";
import { openCore } from "@ccgram/embedded-core";
import type { Session } from "@ccgram/protocol";
import { startWorld } from "@ccgram/world";
import { setTimeout as sleep } from "node:timers/promises";
import { throughCommandLine } from "../features/command-line.js";
import { throughConsole } from "../features/console.js";
import { FEATURES, type Setting, type Way, type Ways } from "../features/features.js";
import { throughApi, throughLibrary } from "../features/programs.js";
import { LARGE, layOut, SMALL, type Sizes, type Stage, type Workload } from "../features/stage.js";
import { throughTelegram } from "../features/telegram.js";
import { percentile } from "../measure/samples.js";
import { writeLongConversation } from "../measure/workloads.js";
import { figure, inColumn, type Figure, type Scenario } from "../scenario.js";

const SAMPLES = 5;
/** No more samples of a feature are begun after this long. */
const BUDGET_MS = 1000;
const PAUSE_MS = 40;

const textOf = (answer: unknown): string => (typeof answer === "string" ? answer : JSON.stringify(answer));

async function timeOnce(stage: Stage, setting: Setting, way: Way): Promise<number> {
  const trial = await setting(stage);
  const move = await way(trial.input ?? "");
  await sleep(PAUSE_MS);
  const startMs = now();
  const result = await move();
  const answeredAtMs = typeof result === "number" ? result : now();
  if (trial.answer && typeof result !== "number" && !textOf(result).includes(trial.answer))
    throw new Error(`The answer lacks "${trial.answer}".`);
  const endMs = (await trial.effect?.()) ?? answeredAtMs;
  await trial.tidy?.();
  return endMs - startMs;
}

async function time(name: string, stage: Stage, setting: Setting, way: Way): Promise<Figure> {
  const samples: number[] = [];
  for (const deadline = now() + BUDGET_MS; samples.length < SAMPLES && now() < deadline;) {
    samples.push(
      await timeOnce(stage, setting, way).catch((cause: unknown) => {
        throw new Error(`${name}, through ${stage.title}`, { cause });
      }),
    );
  }
  return figure(name, percentile(samples, 50), "ms");
}

async function measure(
  workload: Workload,
  name: string,
  enter: (stage: Stage) => Ways | Promise<Ways>,
  sessions = (): Promise<Session[]> => workload.world.client.sessions(),
): Promise<Figure[]> {
  const { world, sizes } = workload;
  const id = await writeLongConversation(world.scratch, sizes.transcriptMegabytes);
  const agent = await world.standIns.launch({ name, args: ["--resume", id] });
  const stage: Stage = {
    ...workload,
    title: name,
    agent,
    pane: agent.pane,
    session: (title = stage.title, isReady = () => true) =>
      waitFor(`the session "${title}"`, async () =>
        (await sessions()).find((each) => each.title === title && isReady(each)),
      ),
  };
  await stage.session(name, ({ conversation }) => conversation);
  const { shared, own } = await enter(stage);
  const ways: Record<string, Way | undefined> = shared;
  const figures: Figure[] = [];
  for (const [feature, [way, answer = ""]] of Object.entries(own)) {
    const timed = await time(`${name}: ${feature}`, stage, () => ({ answer }), way);
    figures.push(...inColumn("In one interface", sizes === SMALL ? "Small" : "Large", timed));
  }
  for (const [feature, setting] of Object.entries(FEATURES)) {
    const way = ways[feature];
    if (way) figures.push(...inColumn("Small; large", name, await time(feature, stage, setting, way)));
  }
  await stage.pane.closeWindow();
  return figures;
}

async function measureAll(sizes: Sizes): Promise<Figure[]> {
  const settings = { CCGRAM_MINIAPP_BASE_URL: "https://console.example.com" };
  await using world = await startWorld({ api: true, settings });
  world.telegram.privateChat().general.say("/start");
  const workload = await layOut(world, sizes);
  const figures = [
    ...(await measure(workload, "Telegram", throughTelegram)),
    ...(await measure(workload, "API", throughApi)),
    ...(await measure(workload, "Console", throughConsole)),
    ...(await measure(workload, "CLI", throughCommandLine)),
  ];
  await world.daemon.stop();
  const core = await openCore(world.scratch, world.directory);
  world.scratch.defer(() => core.close());
  const enter = (stage: Stage): Promise<Ways> => throughLibrary(stage, core);
  return [...figures, ...(await measure(workload, "Library", enter, () => core.list()))];
}

/** Every feature through each interface that has it, on a small workload and on a large one. */
export const features: Scenario = async () => {
  const figures = [...(await measureAll(SMALL)), ...(await measureAll(LARGE))];
  const order = Object.keys(FEATURES);
  const rank = ({ measure: name }: Figure): number =>
    order.includes(name) ? order.indexOf(name) : order.length;
  return figures.toSorted((a, b) => rank(a) - rank(b));
};
