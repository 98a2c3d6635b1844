import { waitFor } from "@ccgram/agent-lab";
import { startTelegramAdapter } from "@ccgram/telegram-adapter";
import { startTelegram } from "@ccgram/telegram-emulator";
import path from "node:path";
import { expect, test } from "vitest";
import { startHost } from "../core/host.js";
import { answerTo, ask } from "./desk.js";

// The test is the host here: the daemon's own hook would update the checkout that the tests run in.
test("/upgrade asks first, keeps the version when it fails, and restarts once when it works", async () => {
  await using host = await startHost();
  await using telegram = await startTelegram({ flood: false });
  const { general } = telegram.group;
  const installs: { resolve(report: string): void; reject(error: Error): void }[] = [];
  let restarts = 0;
  const start = (version: string) =>
    startTelegramAdapter({
      token: telegram.token,
      apiRoot: telegram.url,
      allowedUsers: [telegram.user.id],
      sessions: host.core,
      stateDirectory: path.join(host.scratch.home, ".host"),
      settings: { sendsPerMinute: 6000 },
      version,
      upgrade: {
        install: () => new Promise((resolve, reject) => installs.push({ resolve, reject })),
        restart: () => restarts++,
      },
    });
  const installation = (index: number) => waitFor("the installation to begin", () => installs[index]);
  let adapter = await start("1.0.0");
  try {
    await ask(general, "/upgrade", "Update ccgram 1.0.0 and restart it? Your agents keep running.");
    await general.tap("Not now");
    const question = { ...(await ask(general, "/upgrade", "Update ccgram")) };
    await answerTo(general.press(question, "Update", telegram.addUser("Guest")));
    expect(installs).toEqual([]);

    await Promise.all([general.press(question, "Update"), general.press(question, "Update")].map(answerTo));
    await ask(general, "/upgrade", "An update is under way.");
    (await installation(0)).reject(new Error("The disk is full."));
    await general.waitFor("The update failed, so ccgram 1.0.0 stays.\nThe disk is full.");

    await general.tap("Try again");
    await general.tap("⬆ Update");
    await installation(1);
    await adapter.stop();
    adapter = await start("1.0.0");
    await general.tap("Try again", { on: await general.waitFor("The update was interrupted.") });
    expect(restarts).toBe(0);

    await general.tap("⬆ Update");
    (await installation(2)).resolve("Updated from 1.0.0 to 1.1.0.");
    await waitFor("the restart", () => restarts);
    await adapter.stop();
    adapter = await start("1.1.0");
    await general.waitFor("Restarted. This is ccgram 1.1.0.\nUpdated from 1.0.0 to 1.1.0.");
    await ask(general, "/dashboard", "Set CCGRAM_MINIAPP_BASE_URL");
    expect([installs.length, restarts]).toEqual([3, 1]);
  } finally {
    await adapter.stop();
  }
});
