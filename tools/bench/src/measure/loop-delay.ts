import { waitFor } from "@ccgram/agent-lab";
import type { World } from "@ccgram/world";
import * as z from "zod";

const PRELOAD = `
import { monitorEventLoopDelay } from "node:perf_hooks";
const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
process.on("SIGUSR2", () => {
  console.log("loop-delay " + JSON.stringify({ p99Ms: delay.percentile(99) / 1e6, maxMs: delay.max / 1e6 }));
  delay.reset();
});`;

const Delay = z.object({ p99Ms: z.number(), maxMs: z.number() });

/** Settings that make the daemon report its event loop's delay on a signal. */
export const REPORTS_LOOP_DELAY = {
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(PRELOAD)}`,
};

/** The delay since the last call. */
export async function loopDelay(world: World): Promise<z.infer<typeof Delay>> {
  const reports = (): string[] => world.daemon.logs().match(/(?<=loop-delay ).*/g) ?? [];
  const earlier = reports().length;
  process.kill(world.daemon.pid, "SIGUSR2");
  return Delay.parse(JSON.parse(await waitFor("the loop delay", () => reports()[earlier])));
}
