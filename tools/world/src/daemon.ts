import { isRunning, now, waitFor, type Scratch } from "@ccgram/agent-lab";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";

/** Environment variables. `undefined` removes one. */
export type Settings = Record<string, string | undefined>;

const READY = " is running on ";
const LISTENING = /"url":"(http:\/\/[^"]+:(\d+))\/?"/;

/** The built daemon, as a process. */
export class Daemon {
  /** Those of the next start. */
  readonly settings: Settings;
  /** When the latest start began, on the clock of `now()`. */
  startedAtMs = 0;
  /** Words to put before the command. They must exec it, as `nsenter` does. */
  wrapper: string[] = [];
  private readonly scratch: Scratch;
  private readonly program: string;
  private readonly isListening: (settings: Settings, sinceMs: number) => boolean;
  private child: ChildProcess | undefined;
  private closed: Promise<unknown> = Promise.resolve();
  private earlierOutput = "";
  private output = "";

  constructor(scratch: Scratch, program: string, settings: Settings, isListening: Daemon["isListening"]) {
    this.scratch = scratch;
    this.program = program;
    this.settings = settings;
    this.isListening = isListening;
  }

  get running(): boolean {
    return this.child !== undefined && isRunning(this.child);
  }

  get pid(): number {
    if (!this.running || !this.child?.pid) throw new Error(`The daemon is not running.\n${this.output}`);
    return this.child.pid;
  }

  /** The web console and API. It stays the same across restarts. */
  get url(): string {
    const url = LISTENING.exec(this.logs())?.[1];
    if (!url) throw new Error("The daemon has no API port. Start the world with `api: true`.");
    return url;
  }

  /** All that it has printed, over every start. */
  logs(): string {
    return this.earlierOutput + this.output;
  }

  /** Starts it without waiting. The settings are kept for later starts. */
  spawn(settings: Settings = {}): void {
    if (this.running) throw new Error("The daemon is already running.");
    Object.assign(this.settings, settings);
    this.earlierOutput = this.logs();
    this.output = "";
    this.startedAtMs = now();
    const [command, ...args] = [...this.wrapper, process.execPath, this.program];
    this.child = this.scratch.spawn(command, args, {
      env: this.settings,
      cwd: this.scratch.home,
    });
    this.closed = once(this.child, "close");
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => (this.output += text));
    }
  }

  /** Starts it and waits until it serves. Rejects, with its output, if it exits instead. */
  async start(settings: Settings = {}): Promise<void> {
    this.spawn(settings);
    const wantsPort = this.settings.CCGRAM_API_PORT !== undefined;
    const isReady = (): boolean =>
      this.output.includes(READY) &&
      (!wantsPort || LISTENING.test(this.output)) &&
      this.isListening(this.settings, this.startedAtMs);
    await waitFor("the daemon to start", () => isReady() || !this.running, { explain: () => this.output });
    if (!this.running) throw new Error(`The daemon exited with code ${await this.exited()}.\n${this.output}`);
    if (wantsPort) this.settings.CCGRAM_API_PORT = LISTENING.exec(this.output)?.[2];
  }

  /** Asks it to stop, and resolves with its exit code. */
  stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    this.child?.kill(signal);
    return this.exited();
  }

  /** `kill -9`. */
  async crash(): Promise<void> {
    await this.stop("SIGKILL");
  }

  async restart(settings?: Settings): Promise<void> {
    await this.stop();
    await this.start(settings);
  }

  async exited(): Promise<number | null> {
    await waitFor("the daemon to exit", () => !this.running, { explain: () => this.output });
    // Its last words may still be in the pipe, but a child that outlives it can hold the pipe open for good.
    await Promise.race([this.closed, new Promise((resolve) => setTimeout(resolve, 500).unref())]);
    return this.child?.exitCode ?? null;
  }
}
