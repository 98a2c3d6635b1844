import { now } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { setTimeout as sleep } from "node:timers/promises";
import { breaches } from "./checks.js";
import { Dice } from "./dice.js";
import { examine, type Evidence } from "./evidence.js";
import { FAULTS, type Scene } from "./faults.js";
import { killMoments, KILLS } from "./kills.js";
import { sample, type Sample } from "./resources.js";
import { Stage } from "./stage.js";

export interface RunOptions {
  /** Fixes the choices. The timing of real processes still varies. */
  seed: number;
  /** The run ends when it has had every fault and this many kills. With 0 it is a soak of one process. */
  kills: number;
  /** Ends the run in any case. A soak lasts this long. */
  minutes?: number | undefined;
  /** An installed `ccgram`, instead of this checkout's. */
  program?: string | undefined;
  onFault?: (name: string, kills: number) => void;
}

export interface RunResult {
  evidence: Evidence;
  kills: number;
  /** The kills between faults. The others are part of a fault, or hit the daemon while it starts. */
  moments: Record<string, number>;
  faults: Record<string, number>;
  /** The daemon after each fault. */
  samples: Sample[];
  /** Why the run could not go on, if it could not. */
  failure: string | null;
  /** The daemon's log, the chats and the screens. */
  transcript: string;
}

const MOST_KILLS_PER_FAULT = 8;
/** Longer than the daemon's longest pause before it tries something again. */
const SETTLE_MS = 75_000;

/** Keeps every desk busy until the returned function is called. */
function startTraffic(stage: Stage): () => Promise<unknown> {
  let isOn = true;
  const seats = stage.liveDesks.map(async (_, seat) => {
    while (isOn) {
      const desk = stage.liveDesks[seat];
      desk?.confirm();
      await (desk?.act() ?? sleep(200));
    }
  });
  const ended = Promise.all(seats);
  // A failure is reported when the traffic is stopped.
  ended.catch(() => {});
  return () => {
    isOn = false;
    return ended;
  };
}

async function inflict(
  stage: Stage,
  options: RunOptions,
  result: Omit<RunResult, "evidence">,
): Promise<void> {
  const { daemon } = stage.world;
  const dice = new Dice(options.seed, "faults");
  const startedAtMs = now();
  const scene: Scene = {
    stage,
    dice,
    async kill(whileDown) {
      if (result.kills >= options.kills) return false;
      await stage.cutting(async () => {
        await daemon.crash();
        result.kills++;
        await whileDown?.();
        if (result.kills < options.kills && dice.below(8) === 0) {
          daemon.spawn();
          await dice.pause(400);
          await daemon.crash();
          result.kills++;
        }
        await daemon.start();
      });
      return true;
    },
  };

  const faults = Object.entries(FAULTS);
  const killsPerFault = Math.min(MOST_KILLS_PER_FAULT, Math.ceil(options.kills / faults.length));
  const moments = killMoments();
  const isSoak = options.kills === 0 && options.minutes !== undefined;
  for (let round = 0; ; round++) {
    for (const [name, fault] of dice.shuffled(faults)) {
      if (now() - startedAtMs > (options.minutes ?? Infinity) * 60_000) return;
      if (round > 0 && !isSoak && result.kills >= options.kills) return;
      options.onFault?.(name, result.kills);
      await fault(scene);
      result.faults[name] = (result.faults[name] ?? 0) + 1;
      if (isSoak) await sleep(5000);
      await stage.revive();
      result.samples.push(sample(daemon.pid, startedAtMs));
      for (let count = 0; count < killsPerFault && result.kills < options.kills; count++) {
        await stage.revive();
        const moment = moments.next().value;
        await KILLS[moment](scene, dice.pick(stage.liveDesks));
        result.moments[moment] = (result.moments[moment] ?? 0) + 1;
      }
    }
  }
}

/** Gives the daemon time to catch up, for as long as it makes headway. */
async function settle(stage: Stage): Promise<Evidence> {
  let fewest = Infinity;
  for (let untilMs = Infinity; ; await sleep(500)) {
    const { desks, world, cuts, exits } = stage;
    const evidence = { desks: desks.map((desk) => examine(world, desk)), cuts, exits };
    const open = Object.values(breaches(evidence)).flat().length;
    if (open < fewest) [fewest, untilMs] = [open, now() + SETTLE_MS];
    if (open === 0 || now() > untilMs) return evidence;
    for (const desk of desks) desk.confirm();
  }
}

export async function runFaults(options: RunOptions): Promise<RunResult> {
  await using world = await startWorld({
    start: false,
    ...(options.program && { program: options.program }),
  });
  const stage = await Stage.build(world, options.seed);
  const result: Omit<RunResult, "evidence"> = {
    kills: 0,
    moments: {},
    faults: {},
    samples: [],
    failure: null,
    transcript: "",
  };
  const stopTraffic = startTraffic(stage);
  const noteFailure = (error: unknown): unknown => (result.failure ??= String(error));
  await inflict(stage, options, result).catch(noteFailure);
  await stopTraffic().catch(noteFailure);
  // A last word each way shows whether the daemon has caught up.
  for (const desk of stage.liveDesks) {
    desk.prompt(1);
    await desk.reply(1, 1).catch(noteFailure);
  }
  const evidence = await settle(stage);
  const screens = await world.tmux.describe();
  return {
    ...result,
    evidence,
    transcript: [world.daemon.logs(), world.telegram.describe(), screens].join("\n"),
  };
}
