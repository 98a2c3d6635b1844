import type { Desk } from "./desk.js";
import type { Scene } from "./faults.js";

/** Has the daemon die at one moment, and starts it again. A moment that never comes fails the run. */
type Kill = (scene: Scene, desk: Desk) => Promise<unknown>;

/** A prompt can be handed back before its moment comes, as when a starved agent is slow to show it. */
const MOST_TRIES = 5;

async function untilDead({ stage }: Scene, desk: Desk, orElse = (): boolean => false): Promise<void> {
  const { daemon } = stage.world;
  await stage.attending(desk, "the moment of a kill", () => !daemon.running || orElse());
  // An exit code shows that it ended by itself.
  if (!daemon.running && (await daemon.exited()) !== null) await stage.revive();
}

async function dieTyping(scene: Scene, desk: Desk, after: "paste" | "Enter"): Promise<void> {
  const { stage, dice } = scene;
  const { daemon } = stage.world;
  const lines = dice.pick([1, 6]);
  for (let tries = 0; daemon.running; tries++) {
    if (tries === MOST_TRIES) throw new Error(`${tries} prompts in a row did not get to their ${after}.`);
    stage.impose({ dies: { pid: daemon.pid, mark: desk.nextPromptMark, after } });
    const message = desk.prompt(lines);
    await untilDead(scene, desk, () => desk.isSettled(message));
  }
  stage.impose({ dies: null });
  await scene.kill();
}

export const KILLS = {
  /**
   * A busy agent's transcript does not vouch for the prompt, so only ccgram's own note keeps it from going in again.
   * Once the next prompt is in, the daemon has made up its mind about this one.
   */
  "just after Enter": (scene, desk) =>
    desk.whileBusy(async () => {
      await dieTyping(scene, desk, "Enter");
      desk.prompt(1);
      await scene.stage.untilTyped([desk]);
    }),

  async "during a send"(scene, desk) {
    const { daemon, telegram } = scene.stage.world;
    // It plans no failure: Telegram takes the send, and nobody is left to hear so.
    const strike = (): boolean => {
      if (daemon.running) process.kill(daemon.pid, "SIGKILL");
      return false;
    };
    const trap = telegram.fail("sendMessage", { type: "reset" }, { when: strike });
    await desk.reply(1, 1);
    await untilDead(scene, desk);
    trap.cancel();
    await scene.kill();
  },

  "between a paste and its Enter": (scene, desk) => dieTyping(scene, desk, "paste"),

  async "at a random moment"(scene) {
    await scene.dice.pause(500);
    await scene.stage.revive();
    await scene.kill();
  },
} satisfies Record<string, Kill>;

/** They take turns, so that a short run has them all. Every other kill is aimed. */
export function* killMoments(): Generator<keyof typeof KILLS, never> {
  for (;;) {
    for (const aimed of ["just after Enter", "during a send", "between a paste and its Enter"] as const) {
      yield aimed;
      yield "at a random moment";
    }
  }
}
