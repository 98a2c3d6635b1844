import { requireProgram, waitFor } from "@ccgram/agent-lab";
import type { Fault } from "@ccgram/telegram-emulator";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dice } from "./dice.js";
import type { Stage } from "./stage.js";

export interface Scene {
  stage: Stage;
  dice: Dice;
  /** Kills the daemon, runs `whileDown`, and starts it again. False if the run has no kills left. */
  kill(whileDown?: () => Promise<void>): Promise<boolean>;
}

const HOUR_MS = 3_600_000;
/** Topics are made once. What becomes of a failure there is the subject of the end-to-end tests. */
const EVERYDAY_CALLS = /^(getUpdates|sendMessage|editMessageText|deleteMessage|setMessageReaction)$/;

/** The next sends fail. One that gets no answer stalls the daemon for ten seconds, so it comes alone. */
const failingSends =
  (fault: Fault, times: number) =>
  async ({ stage, dice }: Scene): Promise<void> => {
    const planned = stage.world.telegram.fail("sendMessage", fault, { times });
    if (times > 1) stage.world.telegram.fail(EVERYDAY_CALLS, fault, { times });
    await dice.pick(stage.liveDesks).reply(1, 1);
    await waitFor("a send to fail", () => planned.hits > 0);
  };

/** Makes sure that something happens in both directions while a fault lasts. */
async function endure({ stage, dice }: Scene): Promise<void> {
  const desk = dice.pick(stage.liveDesks);
  desk.prompt(1);
  await desk.reply(2, 1);
  await sleep(500 + dice.below(1500));
}

/** Half of the time it happens behind the daemon's back. */
async function upOrDown(scene: Scene, work: () => Promise<void>): Promise<void> {
  if (scene.dice.below(2) === 0 || !(await scene.kill(work))) await work();
}

const replacedTranscript =
  (preface: string) =>
  (scene: Scene): Promise<void> =>
    upOrDown(scene, async () => {
      const desk = scene.dice.pick(scene.stage.liveDesks);
      await desk.reply(3, 1);
      await desk.replaceTranscript(preface);
      await desk.reply(1, 1);
    });

async function limitFileSize({ stage: { world } }: Scene, bytes: "0" | "unlimited"): Promise<void> {
  if (!world.daemon.running) return;
  await world.scratch.run(requireProgram("prlimit"), [`--pid=${world.daemon.pid}`, `--fsize=${bytes}:`]);
}

async function tmuxServer({ stage }: Scene): Promise<number> {
  const pid = await stage.world.tmux.serverPid();
  if (!pid) throw new Error("The tmux server has gone.");
  return pid;
}

export const FAULTS: Record<string, (scene: Scene) => Promise<void>> = {
  "connection reset": failingSends({ type: "reset" }, 2),
  "call that hangs": failingSends({ type: "hang" }, 1),
  "send accepted but unanswered": failingSends({ type: "unanswered" }, 2),
  "error 500": failingSends({ type: "error", code: 500, description: "Internal Server Error" }, 2),
  "proxy page 502": failingSends({ type: "page", status: 502 }, 2),
  "error 429": failingSends({ type: "throttle", retryAfterSeconds: 1 }, 2),

  async outage(scene) {
    const { telegram } = scene.stage.world;
    await scene.stage.cutting(async () => {
      telegram.goOffline();
      await endure(scene);
      telegram.goOnline();
    });
  },

  async "tmux freeze"(scene) {
    const server = await tmuxServer(scene);
    process.kill(server, "SIGSTOP");
    await endure(scene).finally(() => process.kill(server, "SIGCONT"));
  },

  /** The new server gives the old ids to other agents, and people go on writing in the old topics. */
  async "tmux restart"(scene) {
    const { stage } = scene;
    const old = stage.liveDesks;
    await stage.untilFollowed(old);
    // What waits from here on is kept for good, which must not hide a queue that was already stuck.
    await stage.untilTyped(old);
    const restart = async (): Promise<void> => {
      for (const desk of old) await desk.reply(2, 1).then(() => desk.leave());
      const server = await tmuxServer(scene);
      process.kill(server, "SIGKILL");
      await waitFor("tmux to end", async () => (await stage.world.tmux.serverPid()) !== server);
      for (const desk of old) desk.prompt(1);
      await stage.startAgents();
    };
    // tmux 3.3 can crash if a session is made just as a control client connects, so a daemon that is up sleeps.
    await upOrDown(scene, async () => {
      const { daemon } = stage.world;
      const sleeper = daemon.running ? daemon.pid : null;
      if (!sleeper) return restart();
      await stage.cutting(async () => {
        process.kill(sleeper, "SIGSTOP");
        await restart().finally(() => process.kill(sleeper, "SIGCONT"));
      });
    });
    await stage.openDesks();
    for (const desk of old) desk.prompt(1);
  },

  "transcript replaced": replacedTranscript(""),
  "transcript rewritten": replacedTranscript(`${JSON.stringify({ type: "summary", summary: "So far" })}\n`),

  async "/clear"(scene) {
    const desk = scene.dice.pick(scene.stage.liveDesks);
    await scene.stage.untilFollowed([desk]);
    await upOrDown(scene, () => desk.reply(2, 1).then(() => desk.clear()));
  },

  async "missed file events"(scene) {
    scene.stage.impose({ missesFileEvents: true });
    await endure(scene);
    scene.stage.impose({ missesFileEvents: false });
  },

  async "full disk"(scene) {
    scene.stage.disk.fill();
    await endure(scene);
    scene.stage.disk.free();
  },

  /** SQLite reuses its log, so a full disk may go unnoticed for a while. This one cannot. */
  async "disk that refuses every write"(scene) {
    await limitFileSize(scene, "0");
    await endure(scene);
    await limitFileSize(scene, "unlimited");
  },

  /** There and back, with a new conversation after each jump: times decide how much of one is news. */
  async "clock jump"(scene) {
    const { stage, dice } = scene;
    const desk = dice.pick(stage.liveDesks);
    for (const hours of [dice.pick([-72, -1, 0.1, 1, 72]), 0]) {
      await stage.untilFollowed([desk]);
      stage.impose({ clockSkewMs: hours * HOUR_MS });
      await endure(scene);
      await desk.clear();
      await stage.untilFollowed([desk]);
    }
  },
};
