import { bundleProgram, now, waitFor, type StandIn } from "@ccgram/agent-lab";
import type { World } from "@ccgram/world";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Desk } from "./desk.js";
import { Dice } from "./dice.js";
import type { Span } from "./evidence.js";
import type { Conditions } from "./preload.js";
import { mountSmallDisk, type SmallDisk } from "./small-disk.js";

const DESKS = 3;

/** A world whose daemon has a small disk, a clock and file events that can be tampered with. */
export class Stage {
  readonly world: World;
  readonly disk: SmallDisk;
  readonly desks: Desk[] = [];
  /** When the daemon's connections were cut, by a kill or an outage. */
  readonly cuts: Span[] = [];
  /** The last words of each daemon that ended by itself. */
  readonly exits: string[] = [];
  private readonly newcomers: { name: string; agent: StandIn }[] = [];
  private readonly seed: number;
  private readonly conditionsFile: string;
  private conditions: Conditions = { clockSkewMs: 0, missesFileEvents: false, dies: null };

  private constructor(world: World, disk: SmallDisk, seed: number) {
    this.world = world;
    this.disk = disk;
    this.seed = seed;
    this.conditionsFile = path.join(world.scratch.root, "conditions", "current.json");
  }

  static async build(world: World, seed: number): Promise<Stage> {
    const stage = new Stage(world, await mountSmallDisk(world.scratch, world.directory), seed);
    mkdirSync(path.dirname(stage.conditionsFile));
    stage.impose({});
    world.daemon.wrapper = stage.disk.enter;
    await world.daemon.start({
      NODE_OPTIONS: `--import=${await bundleProgram(new URL("./preload.ts", import.meta.url))}`,
      FAULT_RUN_CONDITIONS: stage.conditionsFile,
      // The sweep that repairs missed file events. At its usual 30 s, a short run would mostly wait.
      MONITOR_POLL_INTERVAL: "3",
    });
    await stage.startAgents();
    await stage.openDesks();
    return stage;
  }

  get liveDesks(): Desk[] {
    return this.desks.filter((desk) => !desk.isGone);
  }

  impose(change: Partial<Conditions>): void {
    this.conditions = { ...this.conditions, ...change };
    const draft = path.join(this.world.scratch.root, "conditions.json");
    writeFileSync(draft, JSON.stringify(this.conditions));
    renameSync(draft, this.conditionsFile);
  }

  async startAgents(): Promise<void> {
    for (let index = 0; index < DESKS; index++) {
      const name = `d${this.desks.length + index}`;
      this.newcomers.push({ name, agent: await this.world.standIns.launch({ name }) });
    }
  }

  /** Waits for the topics of the agents that were started. */
  async openDesks(): Promise<void> {
    for (const { name, agent } of this.newcomers.splice(0)) {
      const topic = await this.world.group.waitForTopic(new RegExp(`\\b${name}$`));
      const desk = new Desk(name, agent, topic, new Dice(this.seed, name));
      this.desks.push(desk);
      await desk.reply(1, 1);
    }
    await this.untilFollowed(this.liveDesks);
  }

  async untilFollowed(desks: Desk[]): Promise<void> {
    await waitFor("the first reply of a conversation", () => desks.every((desk) => desk.isFollowed), {
      timeoutMs: 120_000,
    });
  }

  /** Waits for the newest message of each desk to go in. */
  async untilTyped(desks: Desk[]): Promise<void> {
    for (const desk of desks) {
      const newest = desk.sent.at(-1);
      await this.attending(desk, "a prompt to go in", () => !newest || desk.isSettled(newest));
    }
  }

  /** Waits, and answers ccgram's questions at that desk meanwhile: its traffic may be held up. */
  async attending(desk: Desk, what: string, isOver: () => boolean): Promise<void> {
    const probe = (): boolean => {
      desk.confirm();
      return isOver();
    };
    await waitFor(what, probe, { timeoutMs: 120_000 });
  }

  /** Notes a cut that lasts for as long as `work` takes. */
  async cutting(work: () => Promise<void>): Promise<void> {
    const fromMs = now();
    await work();
    this.cuts.push({ fromMs, toMs: now() });
  }

  /** Starts the daemon again if it has ended by itself, as a service manager would. */
  async revive(): Promise<void> {
    const { daemon } = this.world;
    if (daemon.running) return;
    await daemon.exited();
    this.exits.push(daemon.logs().slice(-1500));
    await this.cutting(() => daemon.start());
  }
}
