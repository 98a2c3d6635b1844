import path from "node:path";
import { installStandIn, waitFor } from "@ccgram/agent-lab";
import { startTelegramAdapter } from "@ccgram/telegram-adapter";
import { startTelegram } from "@ccgram/telegram-emulator";
import { expect, test } from "vitest";
import { startHost } from "../core/host.js";
import { ask } from "./desk.js";

// The test is the host here, so that it can keep the backend from making a window.
test("a clean-up of dead topics spares one whose agent is being started again", async () => {
  let letThrough: (() => void) | undefined;
  await using host = await startHost((tmux) => {
    const create = tmux.create.bind(tmux);
    tmux.create = (options) =>
      new Promise<void>((resolve) => (letThrough = resolve)).then(() => create(options));
    return tmux;
  });
  await using telegram = await startTelegram({ flood: false });
  const { group } = telegram;
  const standIns = await installStandIn(host.scratch);
  const adapter = await startTelegramAdapter({
    token: telegram.token,
    apiRoot: telegram.url,
    allowedUsers: [telegram.user.id],
    groupId: group.id,
    sessions: host.core,
    stateDirectory: path.join(host.scratch.home, ".host"),
    settings: { sendsPerMinute: 6000, hideStatus: true },
  });
  async function deadTopic(name: string) {
    const { pane } = await standIns.launch({ name });
    const topic = await group.waitForTopic(name);
    await pane.closeWindow();
    await topic.waitFor("The terminal is gone.");
    return topic;
  }
  try {
    const [revived, spent] = [await deadTopic("revived"), await deadTopic("spent")];
    await ask(group.general, "/sync", "2 topics whose terminal is gone");
    await group.general.tap("Delete dead topics");
    await group.general.waitForButton("Delete them");
    await revived.tap("Fresh");
    await waitFor("the launch to reach the backend", () => letThrough);

    await group.general.tap("Delete them");
    await expect.poll(() => spent.deleted).toBe(true);
    await ask(group.general, "/sync", "live terminal");
    expect(revived.deleted).toBe(false);
    letThrough?.();
    await revived.waitFor("Started Claude");
  } finally {
    letThrough?.();
    await adapter.stop();
  }
});
