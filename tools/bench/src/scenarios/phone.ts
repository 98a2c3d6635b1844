import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { waitFor, withDescendants } from "@ccgram/agent-lab";
import { startAssistStandIn, type AssistStandIn } from "@ccgram/assist-stand-in";
import type { ChatMessage } from "@ccgram/telegram-emulator";
import { startWorld, type World } from "@ccgram/world";
import { memoryMiB } from "../measure/process.js";
import { quiet } from "../measure/telegram.js";
import { median, SAMPLES, says, timeTo, timeUntil, type Use } from "../measure/uses.js";
import { makeRepository } from "../measure/workloads.js";
import { figure, type Figure, type Scenario } from "../scenario.js";

const KB = 1024;
const MB = 1024 * KB;
/** Full to the edge, with a colour for each word. */
function busyScreen(cols: number, rows: number, seed: number): string {
  const words = ["const    ", "value =  ", "compute()", "│ ⣿⠋ ─── ", "return it"];
  const word = (at: number): string => `\x1b[38;5;${(at + seed) % 256}m${words[at % words.length]} `;
  const row = (y: number): string =>
    `漢字🙂 ${Array.from({ length: cols / 10 - 1 }, (_, x) => word(x + y)).join("")}`;
  return `\x1b[H${Array.from({ length: rows }, (_, y) => row(y)).join("\r\n")}`;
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
    const size = `${cols}×${rows}`;
    const shoot: Use = async (index) => {
      writeFileSync(terminal, busyScreen(cols, rows, index));
      await pane.waitFor("漢字");
      return says(world, topic, "/screenshot", "sendPhoto")(index);
    };
    figures.push(figure(`First screenshot, ${size}`, await shoot(SAMPLES), "ms", 500));
    figures.push(await median(`Later screenshot or live frame, ${size}`, shoot, 100));
    await painterGone();
  }
  return [...figures, figure("Memory kept after the pictures", memoryMiB(world) - memoryBefore, "MiB")];
}

async function keys(world: World): Promise<Figure[]> {
  const agent = await world.startAgent();
  const { topic } = agent;
  const small = await median(
    "/toolbar, 12 buttons",
    says(world, topic, "/toolbar", "sendMessage", "toolbar"),
  );
  const toolbar = await topic.waitFor("toolbar");
  const tap = await median("Key tapped to key in the pane", (index) =>
    timeUntil(
      () => topic.press(toolbar, "Think"),
      () => agent.log("bytes")[index],
    ),
  );
  const names = Array.from({ length: 96 }, (_, index) => `key${index}`);
  const actions = names.map((name) => `[actions.${name}]\ntext = "${name}"\ntype = "key"\npayload = "Up"\n`);
  const rows = Array.from({ length: 12 }, (_, row) => names.slice(row * 8, row * 8 + 8));
  await world.scratch.write(
    ".ccgram/toolbar.toml",
    `${actions.join("")}[providers.claude]\nbuttons = ${JSON.stringify(rows)}`,
  );
  const large = await median(
    "/toolbar, 96 buttons",
    says(world, topic, "/toolbar", "sendMessage", "toolbar"),
  );
  const listing = says(world, topic, "/panes", "sendMessage", "active");
  const one = await median("/panes, 1 pane", listing);
  const split = await median("/split, up to 6 panes", async (index) => {
    await world.tmux.run("select-layout", "-t", agent.pane.windowId, "tiled");
    return says(world, topic, "/split", "sendMessage", "active")(index);
  });
  return [small, large, tap, one, split, await median("/panes, 6 panes", listing)];
}

async function project(
  world: World,
  sizes: { files: number; changed: number; lines: number; bytes: number },
): Promise<Figure[]> {
  const { cwd, files } = await makeRepository(world, sizes.files);
  const agent = await world.startAgent("stand-in", { cwd });
  const { topic } = agent;
  const among = `${sizes.files.toLocaleString("en")} files`;
  const bytes = randomBytes(sizes.bytes);
  const size = sizes.bytes < MB ? `${sizes.bytes / KB} KB` : `${sizes.bytes / MB} MB`;
  for (const [index, file] of files.slice(0, sizes.changed).entries())
    writeFileSync(file, "changed\n".repeat(index === 0 ? sizes.lines : 1));

  const figures = [
    await median(`/send, browsing ${among}`, says(world, topic, "/send", "sendMessage", "📁")),
    await median(
      `/send, searching ${among}`,
      says(world, topic, `/send *-${sizes.files - 1}.txt`, "sendMessage", "1 file"),
    ),
    await median(
      `/diff, ${sizes.changed} changed of ${among}`,
      says(world, topic, "/diff tree", "sendMessage", "Working tree"),
    ),
  ];
  const summary: ChatMessage = await topic.waitFor("Working tree");
  const patch: Use = () =>
    timeTo(world, sizes.lines > 400 ? "sendDocument" : "sendMessage", "", () =>
      topic.press(summary, "file-0.txt"),
    );
  figures.push(await median(`Patch of ${sizes.lines.toLocaleString("en")} lines`, patch));
  writeFileSync(path.join(cwd, "data.bin"), bytes);
  figures.push(
    await median(`/send, a file of ${size}`, says(world, topic, "/send data.bin", "sendDocument")),
  );
  const upload: Use = (index) =>
    timeUntil(
      () => topic.sendFile("document", { bytes, name: "data.bin", caption: "[[quiet]]" }),
      () => agent.log("enter")[index],
    );
  return [...figures, await median(`Document of ${size} to Enter in the pane`, upload)];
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
      return says(world, topic, words, "sendMessage", "Lists.")(index);
    };
  return [
    await median("Shell command, 1 line of output", says(world, topic, "!seq 1", "sendMessage", "\n1")),
    await median(
      "Shell command, 100,000 lines of output",
      says(world, topic, "!seq 100000", "sendMessage", "\n100000"),
    ),
    await median("10 characters to a suggested command", wish("list files")),
    await median("2,000 characters to a suggested command", wish("list them ".repeat(200))),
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
    await median("Voice message of 20 KB to its text", dictate(20 * KB)),
    await median("Voice message of 19 MB to its text", dictate(19 * MB)),
    await median("Reply of 20 characters to its voice note", speak(20)),
    await median("Reply of 4,000 characters to its voice note", speak(4000)),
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
    ...(await project(world, { files: 10, changed: 1, lines: 10, bytes: 10 * KB })),
    ...(await project(world, { files: 100_000, changed: 500, lines: 50_000, bytes: 19 * MB })),
    ...(await shell(world, service)),
    ...(await voice(world, service)),
  ];
};
