import { requireProgram } from "@ccgram/agent-lab";
import { chromium, type BrowserContextOptions, type Page } from "playwright-core";
import type { World } from "./world.js";

export type { Locator, Page } from "playwright-core";

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** It only bounds a failure, and allows for a loaded machine. */
const TIMEOUT_MS = 60_000;

export interface Browser {
  /** A device of its own, which has not opened anything yet. A phone by default. */
  newDevice(options?: BrowserContextOptions): Promise<Page>;
  /** A new device that has followed the link of `ccgram pair`. The daemon allows five a minute. */
  pair(options?: BrowserContextOptions): Promise<Page>;
  /** Uncaught errors, breaches of the page's security policy, and requests to any other host. */
  readonly problems: string[];
}

/** Starts Chromium, which ends with the world and can reach nothing but loopback. */
export async function startBrowser(world: World): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath: requireProgram("chromium"),
    env: world.scratch.env,
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  world.scratch.defer(() => browser.close());
  const problems: string[] = [];

  async function newDevice(options: BrowserContextOptions = PHONE): Promise<Page> {
    const context = await browser.newContext(options);
    context.setDefaultTimeout(TIMEOUT_MS);
    context.on("weberror", (error) => problems.push(error.error().stack ?? error.error().message));
    context.on(
      "console",
      (line) => /Content.Security.Policy/i.test(line.text()) && problems.push(line.text()),
    );
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== world.daemon.url) problems.push(`Asked for ${request.url()}`);
    });
    return context.newPage();
  }

  return {
    problems,
    newDevice,
    async pair(options) {
      const page = await newDevice(options);
      const { url, code } = JSON.parse((await world.cli(["pair", "--json"])).stdout) as Record<
        string,
        string
      >;
      await page.goto(`${url}/#pair=${code}`);
      await page.getByRole("heading", { name: "Sessions", exact: true }).waitFor();
      return page;
    },
  };
}
