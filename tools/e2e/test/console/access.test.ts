import { startWorld, type World } from "@ccgram/world";
import { PHONE, startBrowser, type Browser } from "@ccgram/world/browser";
import { createHmac } from "node:crypto";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { button, conversation, openTerminal, overflowsSideways, reply } from "./page.js";

let world: World;
let browser: Browser;
let agent: Awaited<ReturnType<World["standIns"]["launch"]>>;
let address: string;

beforeAll(async () => {
  const settings = { CCGRAM_MINIAPP_BASE_URL: "https://console.example.net", CCGRAM_MINIAPP_PORT: "0" };
  world = await startWorld({ api: true, settings });
  browser = await startBrowser(world);
  agent = await world.startAgent("stand-in", { name: "billing" });
  await agent.says("The invoices add up.");
  address = `${world.daemon.url}/?session=${(await world.client.sessions())[0]!.id}`;
});
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

/** The address that Telegram opens a Mini App at. */
function launchedBy(userId: number, ageSeconds = 0) {
  const fields = new URLSearchParams({
    auth_date: `${Math.floor(Date.now() / 1000) - ageSeconds}`,
    user: JSON.stringify({ id: userId, first_name: "Tester" }),
  });
  const secret = createHmac("sha256", "WebAppData").update(world.telegram.token).digest();
  const signed = [...fields].map((pair) => pair.join("=")).join("\n");
  fields.set("hash", createHmac("sha256", secret).update(signed).digest("hex"));
  const theme = JSON.stringify({ bg_color: "#17212b", text_color: "#f5f5f5" });
  return `${address}#${new URLSearchParams({ tgWebAppData: `${fields}`, tgWebAppThemeParams: theme })}`;
}

test("the Mini App signs an allowed user in, at the topic's session and in Telegram's colours", async () => {
  const page = await browser.newDevice();
  await page.addInitScript(
    "window.posted = []; TelegramWebviewProxy = { postEvent: (type) => posted.push(type) }",
  );
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  await page.goto(launchedBy(world.telegram.user.id));
  await reply(page, "The invoices add up.");
  expect(page.url()).toBe(address);
  expect(await page.evaluate("posted")).toContain("web_app_ready");
  expect(await background()).toBe("rgb(23, 33, 43)");
  expect(await page.evaluate("document.documentElement.dataset.theme")).toBe("dark");

  await page.evaluate(
    `Telegram.WebView.receiveEvent("theme_changed", { theme_params: { bg_color: "#fffff0" } })`,
  );
  await page.reload();
  await reply(page, "The invoices add up.");
  expect(await background()).toBe("rgb(255, 255, 240)");
  await page.evaluate(`Telegram.WebView.receiveEvent("back_button_pressed")`);
  await page.getByRole("link", { name: "billing" }).waitFor();
  expect(browser.problems).toEqual([]);
  await page.context().close();
});

test("the Mini App turns away another user, and a launch that is old", async () => {
  for (const url of [launchedBy(4242), launchedBy(world.telegram.user.id, 7200)]) {
    const page = await browser.newDevice();
    await page.goto(url);
    await page.getByRole("heading", { name: "Not signed in" }).waitFor();
    expect(await page.textContent("body")).not.toContain("billing");
    await page.context().close();
  }
});

test("a revoked device loses its open terminal at once, and no address ever held its token", async () => {
  const page = await browser.pair();
  // The socket of a page that is left never reports its close.
  await page.goto("about:blank");
  const urls: string[] = [];
  const sockets: { isClosed(): boolean }[] = [];
  page.on("request", (request) => urls.push(request.url()));
  page.on("websocket", (socket) => urls.push(socket.url()) && sockets.push(socket));
  await page.goto(address);
  await openTerminal(page);
  const { deviceId, deviceToken } = JSON.parse(await page.evaluate(`localStorage["ccgram.device"]`));
  expect(urls).toContainEqual(expect.stringMatching(/^ws:.*pane=p0&ticket=/));
  expect(urls.join()).not.toContain(deviceToken);

  await world.client.revoke(deviceId);
  await page.getByRole("heading", { name: "This device is signed out" }).waitFor();
  await expect.poll(() => sockets.every((socket) => socket.isClosed())).toBe(true);
  expect(await page.textContent("body")).not.toContain("billing");

  await page.getByLabel("Pairing link").fill(`${world.daemon.url}/#pair=${"a".repeat(43)}`);
  await button(page, "Pair").click();
  await page.getByText("That link has expired or was already used.").waitFor();
  await page.getByLabel("Pairing link").fill((await world.cli(["pair", "--json"])).stdout);
  await button(page, "Pair").click();
  await page.getByRole("heading", { name: "billing" }).waitFor();
  await page.context().close();
});

test("opening a conversation takes under 100 KB gzipped, and hostile Markdown stays text", async () => {
  const page = await browser.pair({ ...PHONE, serviceWorkers: "block" });
  const files = new Set<string>();
  page.on("request", (request) => request.url().includes("/v1/") || files.add(request.url()));
  await page.goto(address);
  await reply(page, "The invoices add up.");
  const sizes = await Promise.all(
    [...files].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
  );
  expect([...files].filter((url) => /\.(js|css)$/.test(url))).toHaveLength(2);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(100_000);

  const html = [
    "<script>document.title = 'ran'</script>",
    `<img src="x" onerror="document.title = 'ran'">`,
    "Inline <b>tags</b> and <iframe src='/'></iframe> too",
  ];
  await agent.says(
    [
      ...html,
      "![chart](https://images.example.net/chart.png)",
      "[one](javascript:alert(1)) [two](data:text/html,x) [three](&#106;avascript:alert(1)) [four](/#pair=x)",
      "a &lt; b &amp;&amp; `&lt;` &amp;lt; &#38;amp; AT&T",
      "x".repeat(400),
      `${"> ".repeat(200)}deep`,
      "The end.",
    ].join("\n\n"),
  );
  await reply(page, "The end.");
  const message = conversation(page).locator(".markdown").last();
  const text = await message.textContent();
  for (const written of [...html, "one two three four", "a < b && &lt; &lt; &amp; AT&T", "deep"])
    expect(text).toContain(written);
  expect(await message.locator("script, img, iframe, b").count()).toBe(0);
  expect(
    await message.locator("a").evaluateAll((links) => links.map((link) => link.getAttribute("href"))),
  ).toEqual(["https://images.example.net/chart.png"]);
  expect(await page.title()).toBe("ccgram");
  expect(await overflowsSideways(page)).toBe(false);
  expect(browser.problems).toEqual([]);
});
