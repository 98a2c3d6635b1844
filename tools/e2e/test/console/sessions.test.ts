import { startWorld, startWorldOn, type World } from "@ccgram/world";
import { DESKTOP, startBrowser, type Browser, type Page } from "@ccgram/world/browser";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { button, composer, conversation, openTerminal, reply, send, terminalShows } from "./page.js";

const options = { api: true, settings: { TELEGRAM_BOT_TOKEN: undefined } };

describe("at a desk", () => {
  let world: World;
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    world = await startWorld(options);
    browser = await startBrowser(world);
    page = await browser.pair(DESKTOP);
  });
  beforeEach(() => world.reportOnFailure());
  afterAll(() => world.close());

  async function open(name: string) {
    const agent = await world.standIns.launch({ name });
    await page.getByRole("link", { name }).click();
    await page.getByRole("heading", { name }).waitFor();
    return agent;
  }

  test("a draft, its file and a waiting prompt outlive a reload, and two tabs type it once", async () => {
    const agent = await open("drafts");
    await composer(page).fill("/cle");
    await page.getByRole("option", { name: "/clear" }).waitFor();
    await page.keyboard.press("Tab");
    expect(await composer(page).inputValue()).toBe("/clear ");

    await composer(page).fill("Read this");
    const file = { name: "crash log.txt", mimeType: "text/plain", buffer: Buffer.from("It broke.") };
    await page.locator("input[type=file]").setInputFiles(file);
    await button(page, "Remove crash log.txt").waitFor();
    await agent.asks("rm -r build");
    await page.reload();
    await page.getByRole("region", { name: "Needs you" }).getByRole("link", { name: "drafts" }).waitFor();
    await composer(page).press("Enter");
    await conversation(page).getByText("Waiting.").waitFor();
    await page.reload();
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await conversation(tab).getByText("Waiting.").waitFor();
    expect(agent.prompts()).toEqual([]);

    await button(page, "Yes").click();
    for (const each of [page, tab]) await conversation(each).getByText("Accepted").waitFor();
    await tab.close();
    await send(page, "And then [[say:That was all.]]");
    await reply(page, "That was all.");
    expect(agent.decisions()).toEqual(["yes"]);
    expect(agent.prompts()).toEqual([expect.stringMatching(/^Read this/), "And then [[say:That was all.]]"]);
    expect(readFileSync(agent.prompts()[0]!.split("\n").at(-1)!, "utf8")).toBe("It broke.");
  });

  test("any waiting prompt can dismiss a request, and all of them then go in order", async () => {
    const agent = await open("dismissal");
    await agent.asks("rm -r build");
    await page.getByRole("group", { name: "Permission" }).waitFor();
    const prompts = ["Stop [[say:Stopped.]]", "Do this instead [[say:Did it.]]"];
    for (const prompt of prompts) await send(page, prompt);
    await button(page, "Dismiss it and send").nth(1).click();
    await reply(page, "Did it.");
    expect(agent.prompts()).toEqual(prompts);
    expect(agent.decisions()).not.toContain("yes");
  });

  test("a prompt whose answer was lost is not typed twice, and one for an earlier conversation asks first", async () => {
    const agent = await open("losses");
    await agent.says("Ready.");
    await reply(page, "Ready.");
    let attempts = 0;
    await page.context().route("**/actions", async (route) => {
      if (++attempts > 1) return route.continue();
      await route.fetch();
      return route.abort();
    });
    await send(page, "Only once [[say:Heard.]]");
    await reply(page, "Heard.");

    await page.context().setOffline(true);
    await page.getByText("Offline. Reconnecting").waitFor();
    await send(page, "Delete them all");
    const conversationId = async () =>
      (await world.client.sessions()).find(({ title }) => title === "losses")?.conversation?.id;
    const before = agent.conversation().sessionId;
    await agent.pane.type("/clear");
    await expect.poll(() => agent.conversation().sessionId).not.toBe(before);
    await agent.says("A clean slate.");
    await expect.poll(conversationId).toBe(agent.conversation().sessionId);
    await page.context().setOffline(false);
    await conversation(page).getByText("Not sent. The conversation has changed").waitFor();
    await button(page, "Edit").click();
    expect(await composer(page).inputValue()).toBe("Delete them all");
    expect(agent.prompts().filter((prompt) => prompt !== "/clear")).toEqual(["Only once [[say:Heard.]]"]);
    await page.context().unrouteAll();
  });

  test("a tool's input reads as text, and a plan that was sent back as Markdown and no failure", async () => {
    const agent = await open("tool-calls");
    await agent.play([
      { type: "tool", name: "Lookup", input: { query: 'say "hi"', limit: 2 }, output: "Found." },
      {
        type: "tool",
        name: "ExitPlanMode",
        input: { plan: "# The steps" },
        output: "The user doesn't want to proceed with this tool use.",
        failed: true,
      },
      { type: "tool", name: "Deploy", input: {}, output: "No route.", failed: true },
      { type: "finish" },
    ]);
    for (const hasText of ["Lookup", "ExitPlanMode"])
      await conversation(page).locator("summary", { hasText }).click();
    await conversation(page).getByText('query: say "hi" limit: 2').waitFor();
    await conversation(page).getByRole("heading", { name: "The steps" }).waitFor();
    const ending = (hasText: string) => conversation(page).locator("summary", { hasText }).textContent();
    expect(await ending("ExitPlanMode")).toMatch(/not approved$/);
    expect(await ending("Deploy")).toMatch(/failed$/);
  });

  test("older history loads on scroll without moving what is being read, and search reaches all of it", async () => {
    const agent = await open("history");
    await agent.play(
      Array.from({ length: 200 }, (_, index) => ({ type: "say", text: `Step ${index} is done.` })),
    );
    await reply(page, "Step 199 is done.");
    await page.reload();
    await reply(page, "Step 199 is done.");
    const step = (index: number) => conversation(page).getByText(`Step ${index} is done.`);
    expect(await step(0).count()).toBe(0);

    await expect
      .poll(async () => {
        await conversation(page).evaluate((frame) => frame.scrollTo(0, 0));
        return step(0).count();
      })
      .toBe(1);
    const isInView = async (index: number) => {
      const top = (await step(index).boundingBox())!.y;
      return top > 0 && top < DESKTOP.viewport.height;
    };
    await expect
      .poll(async () => {
        await step(100).scrollIntoViewIfNeeded();
        await page.evaluate(
          "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
        );
        return isInView(100);
      })
      .toBe(true);
    await agent.says("Step 200 is done.");
    await step(200).waitFor({ state: "attached" });
    await expect.poll(() => isInView(100)).toBe(true);
    await button(page, "Jump to the end").click();
    await expect.poll(() => isInView(200)).toBe(true);

    await button(page, "Search").click();
    await page.getByRole("searchbox").fill("step 7 is");
    await page.locator("mark", { hasText: "Step 7 is" }).waitFor();
    await button(page, "Close").click();
  });

  test("a session is interrupted, renamed, resumed after its agent exits, and closed", async () => {
    const agent = await open("lifetime");
    await send(page, "Go on [[work]]");
    await conversation(page).getByText("Accepted").waitFor();
    await button(page, "Interrupt").click();
    await button(page, "Interrupt").waitFor({ state: "detached" });

    await button(page, "Session menu").click();
    await page.getByLabel("Name").fill("renamed");
    await button(page, "Rename").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await expect.poll(() => agent.pane.format("#{window_name}")).toBe("renamed");

    await send(page, "/exit");
    const next = world.standIns.next();
    await button(page, "Resume").click();
    expect((await next).conversation().sessionId).toBe(agent.conversation().sessionId);
    await send(page, "Again [[say:Still here.]]");
    await reply(page, "Still here.");

    await button(page, "Session menu").click();
    await button(page, "Close session").click();
    await button(page, "End the terminal").click();
    await page.getByRole("link", { name: "renamed" }).waitFor({ state: "detached" });
    await page.getByRole("heading", { name: "Pick a session" }).waitFor();
    await page.goBack();
    await page.getByRole("heading", { name: "This terminal is closed" }).waitFor();
  });

  test("New session offers to resume only the conversations that no agent holds", async () => {
    const [closed, held] = [await open("closed-talk"), await open("held-talk")];
    await send(page, "Still being discussed [[say:Go on.]]");
    await reply(page, "Go on.");
    await page.getByRole("link", { name: "closed-talk" }).click();
    await page.getByRole("heading", { name: "closed-talk" }).waitFor();
    await send(page, "Over and done [[say:Bye.]]");
    await reply(page, "Bye.");
    await closed.pane.closeWindow();
    await page.getByRole("link", { name: "closed-talk" }).waitFor({ state: "detached" });

    const choice = JSON.stringify({ provider: "claude", directory: held.log("start")[0]!.cwd });
    await page.evaluate(`localStorage.setItem("ccgram.launch", ${JSON.stringify(choice)})`);
    await button(page, "New session").click();
    const sheet = page.getByRole("dialog");
    await sheet.getByText("Over and done").waitFor();
    const offered = await sheet.innerText();
    await page.keyboard.press("Escape");
    expect(offered).not.toContain("Still being discussed");
  });

  test("a terminal that is kept as a shell gives up its chat", async () => {
    const agent = await open("kept-shell");
    await agent.says("Goodbye.");
    await reply(page, "Goodbye.");
    await send(page, "/exit");
    await button(page, "Keep it as a shell").click();
    await button(page, "Set up this prompt for commands").waitFor();
    expect(await button(page, "Chat").count()).toBe(0);
  });

  test("another terminal can be opened, and keys go to the pane that was picked", async () => {
    const pane = await world.tmux.openWindow({ name: "logs", session: "other" });
    await world.tmux.run("split-window", "-d", "-t", pane.id, "cat");
    await world.client.sessions();
    await page.getByText("Other terminals").click();
    await page.getByRole("link", { name: "logs" }).click();
    await button(page, "2 cat").click();
    await openTerminal(page);
    await page.keyboard.type("to the second pane");
    await terminalShows(page, "to the second pane");
    expect(await pane.screen()).not.toContain("second");
    await button(page, "ctrl").click();
    await page.keyboard.type("c");
    await button(page, "2 cat").waitFor({ state: "detached" });
  });

  test("a new shell runs commands", async () => {
    await button(page, "New session").click();
    await button(page, "Shell").click();
    await button(page, "Start Shell").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
    const id = new URL(page.url()).searchParams.get("session")!;
    await expect.poll(async () => (await world.client.session(id)).capabilities).toContain("shell.run");
    await page.getByRole("heading", { name: (await world.client.session(id)).title }).waitFor();
    await page.getByRole("textbox", { name: "Command" }).fill("echo answer-$((6 * 7))");
    await button(page, "Run").click();
    await terminalShows(page, "answer-42");
  });

  test("the installed console opens while the daemon is down, and comes back by itself", async () => {
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
    await world.daemon.stop();
    await page.goto(world.daemon.url);
    await page.getByRole("heading", { name: "Out of reach" }).waitFor();
    await world.daemon.start();
    await page.getByRole("link", { name: "history" }).waitFor();
    expect(browser.problems).toEqual([]);
  });
});

// The first is a live stream, and the second has only frames and keys.
test.each(["pty", "herdr"] as const)(
  "the terminal shows the screen and takes keys on %s",
  async (backend) => {
    await using world = await startWorldOn(backend, options);
    const agent = await world.createStandIn("typing");
    const browser = await startBrowser(world);
    const page = await browser.pair();
    await page.getByRole("link", { name: "typing" }).click();
    await openTerminal(page);
    await page.keyboard.type("Key by keyx");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("s");
    await terminalShows(page, "Key by keys");
    await button(page, "Enter").click();
    await expect.poll(() => agent.prompts()).toEqual(["Key by keys"]);
    expect(browser.problems).toEqual([]);
  },
);
