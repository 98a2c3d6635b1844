import { startWorld, type World } from "@ccgram/world";
import { DESKTOP, startBrowser, type Browser, type Page } from "@ccgram/world/browser";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { button, composer, conversation, reply, send, terminalShows } from "./page.js";

const HOUR_MS = 3_600_000;

let world: World;
let browser: Browser;
let paired: Page;
let page: Page;

beforeAll(async () => {
  world = await startWorld({ api: true, settings: { TELEGRAM_BOT_TOKEN: undefined } });
  browser = await startBrowser(world);
  paired = await browser.pair();
  await paired.goto("about:blank");
});
// Each test has its own storage and clock. The clock runs, and a test moves it on.
beforeEach(async () => {
  await world.reportOnFailure();
  page = await browser.newDevice({ ...DESKTOP, storageState: await paired.context().storageState() });
  await page.clock.install();
  await page.goto(world.daemon.url);
});
afterEach(async () => {
  await page.context().close();
  expect(browser.problems).toEqual([]);
});
afterAll(() => world.close());

async function open(name: string) {
  const agent = await world.standIns.launch({ name });
  await page.getByRole("link", { name }).click();
  await agent.says("Ready.");
  await reply(page, "Ready.");
  return agent;
}

async function goOffline() {
  await page.context().setOffline(true);
  await page.getByText("Offline. Reconnecting").waitFor();
}

/** As for a page that was frozen: the date moves, and no timer has fired. */
const sleepFor = async (ms: number) =>
  page.clock.setSystemTime((await page.evaluate<number>("Date.now()")) + ms);
const mark = (text: string | RegExp) => page.locator(".outgoing .receipt", { hasText: text }).waitFor();

test("a prompt that was written offline hours ago asks first, and a new one does not", async () => {
  const agent = await open("pocket");
  await goOffline();
  await send(page, "Yes, push it");
  await sleepFor(8 * HOUR_MS);
  await send(page, "Good morning [[say:Morning.]]");
  await page.context().setOffline(false);
  await reply(page, "Morning.");
  expect(agent.prompts()).toEqual(["Good morning [[say:Morning.]]"]);
  await mark("Not sent.");
  await button(page, "Send now").click();
  await expect.poll(() => agent.prompts().at(-1)).toBe("Yes, push it");
});

test("a held prompt asks first after the page has slept, but not after a long wait in plain sight", async () => {
  const agent = await open("frozen");
  await agent.asks("rm -r build");
  await button(page, "Yes").waitFor();
  await send(page, "Before the sleep");
  await mark("Waiting.");
  await sleepFor(8 * HOUR_MS);
  await send(page, "After the sleep [[say:Awake.]]");
  for (const step of [1, 2, 3]) {
    await sleepFor(HOUR_MS / 15);
    await world.tmux.run("rename-window", "-t", agent.pane.id, `frozen-${step}`);
    await page.getByRole("heading", { name: `frozen-${step}` }).waitFor();
  }
  await button(page, "Yes").click();
  await reply(page, "Awake.");
  expect(agent.prompts()).toEqual(["After the sleep [[say:Awake.]]"]);
  await mark("Not sent.");
});

test("a prompt that the agent drops is kept and can be sent again, while one in its queue is left alone", async () => {
  const agent = await open("dropping");
  await send(page, "Go on [[work]]");
  await button(page, "Interrupt").waitFor();
  await conversation(page).getByText("Accepted").waitFor();
  const lost = "Rename it [[drop]] [[say:Renamed.]]";
  await send(page, lost);
  await mark(/^Sent/);
  await sleepFor(HOUR_MS);
  await page.reload();
  await button(page, "Interrupt").waitFor();
  await page.clock.fastForward(11_000);
  await agent.play([{ type: "say", text: "Still at it." }, { type: "work" }]);
  await reply(page, "Still at it.");
  expect(await page.locator(".outgoing .receipt").allTextContents()).toEqual(["Sent"]);

  await agent.says("Done.");
  await button(page, "Interrupt").waitFor({ state: "detached" });
  await page.clock.fastForward(11_000);
  await mark("Unknown. It was typed, but");
  await button(page, "Send again").click();
  await reply(page, "Renamed.");
  expect(agent.prompts().slice(1)).toEqual([lost, lost]);
});

test("a prompt that was taken while the console was closed is not doubted", async () => {
  const agent = await open("taken");
  await send(page, "Go on [[work]]");
  await conversation(page).getByText("Accepted").waitFor();
  await button(page, "Interrupt").waitFor();
  await send(page, "Next [[quiet]]");
  await mark(/^Sent/);
  const id = new URL(page.url()).searchParams.get("session")!;
  await page.goto("about:blank");
  await agent.says("Done.");
  const paired = async () => (await world.client.history(id)).messages.filter(({ actionId }) => actionId);
  await expect.poll(paired).toHaveLength(2);
  await agent.says("Done again.");
  await page.goto(world.daemon.url);
  await page.getByRole("region", { name: "Ready" }).getByRole("link", { name: "taken" }).waitFor();
  await page.clock.fastForward(11_000);
  await expect.poll(() => page.evaluate(`localStorage["ccgram.outbox"] ?? "[]"`)).toBe("[]");
});

test("a prompt that is refused six times with no hold is handed back, and the next one goes", async () => {
  const agent = await open("refusing");
  const refused = new Set<string>();
  await page.context().route("**/actions", (route) => {
    const { id, data } = route.request().postDataJSON() as { id: string; data: { text: string } };
    if (data.text !== "Never shows") return route.continue();
    refused.add(id);
    const error = { code: "session_busy", message: "The agent is not reading its input yet.", details: {} };
    return route.fulfill({ status: 409, json: { error } });
  });
  await send(page, "Never shows");
  await send(page, "Next [[say:Heard.]]");
  for (let tries = 1; tries <= 6; tries++) {
    await expect.poll(() => refused.size).toBeGreaterThanOrEqual(tries);
    await page.clock.fastForward(3000);
  }
  await mark("Not sent. The agent is not reading its input yet.");
  await reply(page, "Heard.");
  expect(refused.size).toBe(6);
  expect(agent.prompts()).toEqual(["Next [[say:Heard.]]"]);
});

test("an unsent prompt stays in the list when its terminal closes, and goes after Resume", async () => {
  const agent = await open("closing");
  await agent.asks("rm -r build");
  await button(page, "Yes").waitFor();
  await send(page, "Precious words");
  await mark("Waiting.");
  await page.goto(world.daemon.url);
  await world.tmux.run("kill-window", "-t", agent.pane.id);
  await page.getByRole("link", { name: "Precious words" }).click();
  await page.getByRole("heading", { name: "This terminal is closed" }).waitFor();
  await mark("Not sent.");
  // With no composer to take the text, Edit would only hide it.
  expect(await button(page, "Edit").count()).toBe(0);
  const next = world.standIns.next();
  await button(page, "Resume").click();
  const resumed = await next;
  await resumed.says("Back.");
  await reply(page, "Back.");
  await button(page, "Send now").click();
  await expect.poll(() => resumed.prompts()).toEqual(["Precious words"]);
});

test("an unsent prompt can be read where its session has no chat, or is not known any more", async () => {
  const agent = await open("no-chat");
  await goOffline();
  await send(page, "Words for an agent");
  await agent.pane.type("/exit");
  const id = new URL(page.url()).searchParams.get("session")!;
  await expect.poll(async () => (await world.client.session(id)).formerAgent).not.toBeNull();
  await world.client.keepShell(id);
  await page.goto("about:blank");
  await page.context().setOffline(false);
  await page.goto(`${world.daemon.url}/?session=${id}`);
  await button(page, "Set up this prompt for commands").waitFor();
  await mark("Not sent.");
  expect(await page.locator(".outgoing button").allTextContents()).toEqual(["Cancel"]);

  await page.evaluate(
    `localStorage["ccgram.outbox"] = localStorage["ccgram.outbox"].replace("${id}", "s_forgotten")`,
  );
  await page.reload();
  const row = page.getByRole("link", { name: "Words for an agent" });
  await row.click();
  await page.getByRole("heading", { name: "This session cannot be opened" }).waitFor();
  await button(page, "Cancel").click();
  await row.waitFor({ state: "detached" });
});

test("an upload outlives a switch of view, and tabs share one draft", async () => {
  const agent = await open("uploading");
  let finishUpload!: () => void;
  const slowLink = new Promise<void>((resolve) => (finishUpload = resolve));
  await page.context().route("**/v1/uploads", (route) => slowLink.then(() => route.continue()));
  await composer(page).fill("Look at");
  const file = { name: "log.txt", mimeType: "text/plain", buffer: Buffer.from("It broke.") };
  await page.locator("input[type=file]").setInputFiles(file);
  await button(page, "Changes").click();
  await composer(page).waitFor({ state: "detached" });
  await button(page, "Chat").click();
  await composer(page).fill("Look at the log");
  expect(await button(page, "Send").isDisabled()).toBe(true);
  finishUpload();
  await button(page, "Remove log.txt").waitFor();
  await page.reload();
  expect(await composer(page).inputValue()).toBe("Look at the log");

  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await button(tab, "Send").click();
  await expect.poll(() => composer(page).inputValue()).toBe("");
  await expect
    .poll(() => agent.prompts())
    .toEqual([expect.stringMatching(/^Look at the log\n\nAttached files:\n.+\.txt$/)]);
});

test("a command whose answer was lost does not run twice, even after a reload", async () => {
  const { id } = await world.client.create({ provider: "shell", directory: world.scratch.project });
  const isAtPrompt = async () => {
    const { capabilities, shell } = await world.client.session(id);
    return capabilities.includes("shell.run") && !shell?.running;
  };
  await expect.poll(isAtPrompt).toBe(true);
  await page.goto(`${world.daemon.url}/?session=${id}`);
  const line = page.getByRole("textbox", { name: "Command" });
  const command = "echo x >> count; echo runs=$(grep -c x count)";
  async function run() {
    await expect.poll(isAtPrompt).toBe(true);
    await button(page, "Run").click();
    await expect.poll(() => line.inputValue()).toBe("");
  }
  await page.context().route("**/actions", (route) => route.fetch().then(() => route.abort()));
  await line.fill(command);
  await button(page, "Run").click();
  await terminalShows(page, "runs=1");
  await page.clock.fastForward(3000);
  await page.locator(".dock", { hasText: "No answer" }).waitFor();
  await page.context().unrouteAll({ behavior: "wait" });
  await page.reload();
  await run();

  await line.fill("echo checked=$(grep -c x count)");
  await run();
  await terminalShows(page, /checked=\d/);
  expect(readFileSync(join(world.scratch.project, "count"), "utf8")).toBe("x\n");
  await line.fill(command);
  await run();
  await terminalShows(page, "runs=2");
});
