import { claudeRecords, waitFor } from "@ccgram/agent-lab";
import { startWorld, type World } from "@ccgram/world";
import { PHONE, startBrowser, type Page } from "@ccgram/world/browser";
import { frameShowing } from "../measure/page.js";
import { percentile, sample } from "../measure/samples.js";
import { writeConversation } from "../measure/workloads.js";
import { figure, type Scenario } from "../scenario.js";

const MESSAGES = 10_000;

async function openLongConversation(world: World): Promise<string> {
  const turns = Array.from({ length: MESSAGES / 2 }, (_, index) => [
    claudeRecords.prompt(`Look at part ${index}.`),
    claudeRecords.text(`Part ${index} is **right**:\n\n- it reads \`part-${index}.ts\`\n- its tests pass`),
    claudeRecords.turnEnd(900),
  ]);
  const id = await writeConversation(world.scratch, () => turns);
  await world.standIns.launch({ args: ["--resume", id] });
  const session = await waitFor("the session", async () =>
    (await world.client.sessions()).find((each) => each.conversation),
  );
  return `${world.daemon.url}/?session=${session.id}`;
}

/** On the page's own clock: from the start of the navigation to the frame that shows the text. */
async function open(page: Page, url: string, text: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  return frameShowing(page, "body", text);
}

const FRAME_TIMES = `(async () => {
  const frame = document.querySelector(".conversation");
  const times = [];
  for (let before = await new Promise(requestAnimationFrame); times.length < 600; ) {
    frame.scrollTop += 60;
    const now = await new Promise(requestAnimationFrame);
    times.push(now - before);
    before = now;
  }
  return times;
})()`;

export const web: Scenario = async () => {
  await using world = await startWorld({ api: true, settings: { TELEGRAM_BOT_TOKEN: undefined } });
  const url = await openLongConversation(world);
  const browser = await startBrowser(world);
  const page = await browser.pair({ ...PHONE, serviceWorkers: "block" });
  const tools = await page.context().newCDPSession(page);
  await tools.send("Network.enable");
  await tools.send("Network.setCacheDisabled", { cacheDisabled: true });

  const listMs = await sample(9, 200, () => open(page, world.daemon.url, "Ready"));
  const bytes = await page.evaluate<number>(`performance.getEntries()
    .filter(({ name }) => !name.includes("/v1/")).reduce((sum, file) => sum + (file.encodedBodySize ?? 0), 0)`);
  const openMs = await sample(9, 200, () => open(page, url, `Part ${MESSAGES / 2 - 1} is`));

  await page.evaluate(`new Promise(function climb(done) {
    document.querySelector(".conversation").scrollTop = 0;
    requestAnimationFrame(() => (document.querySelector(".conversation .more") ? climb(done) : done()));
  })`);
  const loaded = await page.locator(".message").count();
  if (loaded < MESSAGES) throw new Error(`Scrolling loaded ${loaded} of ${MESSAGES} messages.`);
  await page.evaluate(`document.querySelector(".conversation").scrollTop = 100_000`);
  const frameMs = await page.evaluate<number[]>(FRAME_TIMES);

  return [
    figure("Console: first load, gzipped", bytes / 1000, "KB", 100),
    figure("Console: empty cache to the session list, p50", percentile(listMs, 50), "ms"),
    figure(
      "Console: empty cache to a conversation of 10,000 messages, p50",
      percentile(openMs, 50),
      "ms",
      500,
    ),
    figure("Console: a frame while scrolling with all 10,000 loaded, p95", percentile(frameMs, 95), "ms", 34),
  ];
};
