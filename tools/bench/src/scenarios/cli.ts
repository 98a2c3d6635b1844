import { startWorld } from "@ccgram/world";
import { join } from "node:path";
import { repeatTranscript } from "../measure/long-transcripts.js";
import { percentile, sample, timeMs } from "../measure/samples.js";
import { figure, type Figure, type Scenario } from "../scenario.js";

/** From the start of the process to its end, Node's own start included. */
export const cli: Scenario = async () => {
  await using world = await startWorld();
  await world.startAgent("stand-in", { name: "api" });
  const [small, large] = [join(world.scratch.home, "small.jsonl"), join(world.scratch.home, "large.jsonl")];
  await repeatTranscript("claude", small, 0.05);
  await repeatTranscript("claude", large, 100);

  async function time(what: string, args: string[], runs: number, target?: number): Promise<Figure> {
    const run = async (): Promise<void> => {
      const { code, stderr } = await world.cli(args);
      if (code !== 0) throw new Error(stderr);
    };
    return figure(
      `ccgram ${what}, p50`,
      percentile(await sample(runs, 50, () => timeMs(run)), 50),
      "ms",
      target,
    );
  }
  return [
    await time("--version", ["--version"], 11, 60),
    await time("--help", ["--help"], 11, 60),
    await time("status", ["status"], 7),
    await time("sessions", ["sessions"], 7),
    await time("send --wait", ["send", "api", "Go on.", "--wait"], 7),
    await time("transcript, 70 KB", ["transcript", small, "--provider", "claude"], 7),
    await time("transcript, 100 MB", ["transcript", large, "--provider", "claude"], 1),
  ];
};
