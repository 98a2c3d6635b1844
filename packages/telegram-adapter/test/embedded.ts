import path from "node:path";
import { installStandIn, type Scratch } from "@ccgram/agent-lab";
import { openCore } from "@ccgram/embedded-core";
import { startTelegram } from "@ccgram/telegram-emulator";
import { startTelegramAdapter, type TelegramAdapterOptions } from "../src/index.js";

/** Runs the adapter in this process, where a test can reach its clock and its core, with one agent in a topic. */
export async function embed(scratch: Scratch, options: Partial<TelegramAdapterOptions> = {}) {
  const telegram = await startTelegram({ flood: false });
  scratch.defer(() => telegram.close());
  const agent = await (await installStandIn(scratch)).launch({ name: "embedded" });
  scratch.addProgram("tmux");
  const directory = path.join(scratch.home, "state");
  const sessions = await openCore(scratch, directory);
  scratch.defer(() => sessions.close());
  const adapter = await startTelegramAdapter({
    token: telegram.token,
    apiRoot: telegram.url,
    allowedUsers: [telegram.user.id],
    groupId: telegram.group.id,
    stateDirectory: directory,
    sessions,
    ...options,
    settings: { sendsPerMinute: 6000, hideStatus: true, ...options.settings },
  });
  scratch.defer(() => adapter.stop());
  return { telegram, agent, sessions, adapter, topic: await telegram.group.waitForTopic("embedded") };
}
