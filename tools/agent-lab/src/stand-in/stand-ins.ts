import { randomUUID } from "node:crypto";
import { readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import type { LaunchOptions } from "../agents/lab.js";
import { bundleProgram } from "../scratch/bundle.js";
import { quote, requireProgram } from "../scratch/programs.js";
import type { Scratch } from "../scratch/scratch.js";
import type { Pane } from "../scratch/tmux.js";
import { waitFor } from "../scratch/wait.js";
import { TMUX_LOCATION, processFields } from "./pid-file.js";
import { claudeRecords, createLineWriter, transcriptPath } from "./records.js";
import { ENTER_SCREEN, render } from "./screen.js";
import { StandIn } from "./stand-in.js";

export interface StandIns {
  /** The words that start a stand-in, for a terminal that is not tmux. */
  readonly command: string[];
  /** Starts one from the shell of a new tmux window. */
  launch(options?: Omit<LaunchOptions, "ready">): Promise<StandIn & { pane: Pane }>;
  /** Waits for a stand-in that no earlier call has returned, such as one that the daemon started. */
  next(): Promise<StandIn>;
  /** All that have started, whether or not they still run. */
  all(): StandIn[];
  /** Opens a window that looks like an idle Claude Code with one past turn, for the cost of a `cat`. */
  launchIdle(name: string): Promise<Pane>;
}

/** With `asClaude`, the stand-in is also what `claude` on the scratch PATH starts. */
export async function installStandIn(scratch: Scratch, { asClaude = true } = {}): Promise<StandIns> {
  const folder = path.join(scratch.root, "stand-in");
  const idleScreen =
    ENTER_SCREEN + render({ history: [], draft: "", isWorking: false, mode: 0 }, 100, 40, scratch.project);
  const screenFile = await scratch.write(path.join(folder, "idle-screen"), idleScreen);
  const idleProgram = path.join(folder, "claude");
  symlinkSync(requireProgram("cat"), idleProgram);

  const command = [
    process.execPath,
    await bundleProgram(new URL("./stand-in-program.ts", import.meta.url)),
    folder,
  ];
  const start = `exec ${command.map(quote).join(" ")} "$@"`;
  await scratch.addScript("stand-in", start);
  if (asClaude) await scratch.addScript("claude", start);

  const claimed = new Set<number>();
  const all = (): StandIn[] =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".log"))
      .map((name) => new StandIn(folder, parseInt(name)))
      .filter((standIn) => standIn.log("start").length > 0);

  async function claim(pane?: Pane): Promise<StandIn> {
    const isWanted = (standIn: StandIn): boolean =>
      !claimed.has(standIn.pid) && (!pane || standIn.log("start")[0]?.paneId === pane.id);
    const found = await waitFor("a stand-in to start", () => all().find(isWanted), {
      explain: () => scratch.tmux.describe(),
    });
    claimed.add(found.pid);
    return found;
  }

  return {
    command,
    all,
    next: () => claim(),
    async launch({ args = [], ...window } = {}) {
      const line = [asClaude ? "claude" : "stand-in", ...args.map(quote)].join(" ");
      const pane = await scratch.tmux.openWindow({ name: "claude", ...window, command: line });
      return Object.assign(await claim(pane), { pane });
    },
    async launchIdle(name) {
      const script = `cat ${quote(screenFile)}; stty -echo; exec -a claude ${quote(idleProgram)} >/dev/null`;
      const pane = await scratch.tmux.openWindow({ name, program: ["bash", "-c", script] });
      const sessionId = randomUUID();
      const turn = [
        claudeRecords.prompt("Hello"),
        claudeRecords.text(`${name} is ready.`),
        claudeRecords.turnEnd(1),
      ];
      const config = path.join(scratch.home, ".claude");
      await scratch.write(
        transcriptPath(config, scratch.project, sessionId),
        turn.map(createLineWriter(sessionId, scratch.project)).join(""),
      );
      const fields = processFields(pane.pid, scratch.project, await pane.format(TMUX_LOCATION));
      await scratch.write(path.join(config, "sessions", `${pane.pid}.json`), {
        ...fields,
        sessionId,
        status: "idle",
      });
      return pane;
    },
  };
}
