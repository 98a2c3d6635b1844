import { waitFor, withDescendants } from "@ccgram/agent-lab";
import { startAssistStandIn, type AssistStandIn } from "@ccgram/assist-stand-in";
import type { Topic } from "@ccgram/telegram-emulator";
import { startWorld, type World } from "@ccgram/world";
import { writeFileSync } from "node:fs";
import { memoryMiB } from "../measure/process.js";
import { quiet } from "../measure/telegram.js";
import { median, timeTo, type Use } from "../measure/uses.js";
import { makeRepository } from "../measure/workloads.js";
import { figure, inColumn, type Figure, type Scenario } from "../scenario.js";

const says =
  (world: World, topic: Topic, words: string, text: string, method = "sendMessage"): Use =>
  () =>
    timeTo(world, method, text, () => topic.say(words));

const cell = (measure: string, ms: number, target?: number): Figure[] =>
  inColumn("Feature", "Small; large", figure(measure, ms, "ms", target));

const row = async (measure: string, small: Use, large: Use): Promise<Figure[]> => [
  ...cell(measure, await median(small)),
  ...cell(measure, await median(large)),
];

/** Full to the edge, with a colour for each word. */
function busyScreen(cols: number, rows: number, seed: number): string {
  const words = ["const    ", "value =  ", "compute()", "│ ⣿⠋ ─── ", "return it"];
  const word = (at: number): string => `\x1b[38;5;${(at + seed) % 256}m${words[at % words.length]} `;
  const line = (y: number): string =>
    `漢字🙂 ${Array.from({ length: cols / 10 - 1 }, (_, x) => word(x + y)).join("")}`;
  return `\x1b[H${Array.from({ length: rows }, (_, y) => line(y)).join("\r\n")}`;
}

async function screens(world: World): Promise<Figure[]> {
  const figures: Figure[] = [];
  const painterGone = (): Promise<unknown> =>
    waitFor("the painter to end", async () => (await family()) <= idle);
  const family = async (): Promise<number> => (await withDescendants([world.daemon.pid])).length;
  const { pane, topic } = await world.startAgent();
  const idle = await family();
  const memoryBefore = memoryMiB(world);
  for (const [cols, rows] of [
    [80, 24],
    [200, 50],
  ] as const) {
    await world.tmux.run("resize-window", "-t", pane.windowId, "-x", `${cols}`, "-y", `${rows}`);
    await quiet(world, 1000);
    const terminal = await pane.format("#{pane_tty}");
    const shoot: Use = async (index) => {
      writeFileSync(terminal, busyScreen(cols, rows, index));
      await pane.waitFor("漢字");
      return says(world, topic, "/screenshot", "", "sendPhoto")(index);
    };
    figures.push(...cell("First screenshot: 80×24; 200×50", await shoot(9), 500));
    figures.push(...cell("Later screenshot or live frame", await median(shoot), 100));
    await painterGone();
  }
  return [...figures, figure("Memory kept after the pictures", memoryMiB(world) - memoryBefore, "MiB")];
}

async function keys(world: World): Promise<Figure[]> {
  const { topic, pane } = await world.startAgent();
  const [toolbar, panes] = [
    says(world, topic, "/toolbar", "toolbar"),
    says(world, topic, "/panes", "active"),
  ];
  const both = async (): Promise<Figure[]> => [
    ...cell("`/toolbar`: 12 buttons; 96", await median(toolbar)),
    ...cell("`/panes`: 1 pane; 6", await median(panes)),
  ];
  const small = await both();
  const names = Array.from({ length: 96 }, (_, index) => `key${index}`);
  const actions = names.map((name) => `[actions.${name}]\ntext = "${name}"\ntype = "key"\npayload = "Up"\n`);
  const rows = Array.from({ length: 12 }, (_, index) => names.slice(index * 8, index * 8 + 8));
  await world.scratch.write(
    ".ccgram/toolbar.toml",
    `${actions.join("")}[providers.claude]\nbuttons = ${JSON.stringify(rows)}`,
  );
  for (let count = 1; count < 6; count++) {
    await world.tmux.run("split-window", "-d", "-t", pane.id);
    await world.tmux.run("select-layout", "-t", pane.windowId, "tiled");
  }
  return [...small, ...(await both())];
}

/** Five times the repository of `features`. */
async function hugeRepository(world: World): Promise<Figure[]> {
  const { cwd, files } = await makeRepository(world.scratch, 100_000);
  const { topic } = await world.startAgent("stand-in", { cwd });
  for (const file of files.slice(0, 500)) writeFileSync(file, "changed\n");
  const time = async (measure: string, words: string, text: string): Promise<Figure> =>
    figure(measure, await median(says(world, topic, words, text)), "ms");
  return inColumn(
    "Among 100,000 files",
    "p50",
    await time("`/send`, browsing", "/send", "📁"),
    await time("`/send`, searching", "/send *-99999.txt", "1 file"),
    await time("`/diff`, with 500 changed", "/diff tree", "500 files"),
  );
}

async function shell(world: World, model: AssistStandIn): Promise<Figure[]> {
  const topic = world.group.createTopic("shell");
  topic.say(`shell ${world.scratch.project}`);
  topic.say("!echo ready");
  await topic.waitFor("\nready");
  const wish =
    (words: string): Use =>
    (index) => {
      model.next("chat", {
        text: JSON.stringify({ command: "ls", explanation: "Lists.", dangerous: false }),
      });
      return says(world, topic, words, "Lists.")(index);
    };
  return [
    ...(await row(
      "A shell command's output: 1 line; 100,000",
      says(world, topic, "!seq 1", "\n1"),
      says(world, topic, "!seq 100000", "\n100000"),
    )),
    ...(await row(
      "Words to a suggested command: 10 characters; 2,000",
      wish("list files"),
      wish("list them ".repeat(200)),
    )),
  ];
}

async function voice(world: World, service: AssistStandIn): Promise<Figure[]> {
  await world.daemon.stop();
  await world.daemon.start({ CCGRAM_TTS_PROVIDER: "openai", CCGRAM_TTS_BASE_URL: service.baseUrl });
  const agent = await world.startAgent();
  const dictate =
    (size: number): Use =>
    () => {
      service.next("transcription", { text: "Heard" });
      const bytes = Buffer.alloc(size, "OggS");
      return timeTo(world, "sendMessage", "🎤 Heard", () => agent.topic.sendFile("voice", { bytes }));
    };
  const speak =
    (length: number): Use =>
    () =>
      timeTo(world, "sendVoice", "", () => agent.says("Some words. ".repeat(length).slice(0, length)));
  return [
    ...(await row("A voice message to its text: 20 KB; 19 MB", dictate(20e3), dictate(19e6))),
    ...(await row("A reply to its voice note: 20 characters; 4,000", speak(20), speak(4000))),
  ];
}

/** Medians of five, but for the first pictures. The speech and model services answer at once, so this is ccgram's own time. */
export const phone: Scenario = async () => {
  const service = await startAssistStandIn();
  await using world = await startWorld({
    settings: {
      OPENAI_API_KEY: service.apiKey,
      CCGRAM_LLM_PROVIDER: "openai",
      CCGRAM_LLM_BASE_URL: service.baseUrl,
      CCGRAM_WHISPER_PROVIDER: "openai",
      CCGRAM_WHISPER_BASE_URL: service.baseUrl,
    },
  });
  world.scratch.defer(() => service.close());
  return [
    ...(await screens(world)),
    ...(await keys(world)),
    ...(await shell(world, service)),
    ...(await voice(world, service)),
    ...(await hugeRepository(world)),
  ];
};
