import { startWorld } from "@ccgram/world";
import { readFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { succeed } from "../measure/commands.js";
import { latency } from "../measure/samples.js";
import type { Scenario } from "../scenario.js";

const Entry = z.object({ hooks: z.tuple([z.object({ command: z.string() })]) });
const ClaudeSettings = z.object({ hooks: z.object({ Stop: z.tuple([Entry]) }) });

// A shell does the timing, because starting a child from Node takes longer than the hook.
const TIMER =
  'for _ in {1..100}; do t=$EPOCHREALTIME; sh -c "$1" <<< "$2" || exit; echo "$t $EPOCHREALTIME"; sleep 0.02; done';

export const hook: Scenario = async () => {
  await using world = await startWorld();
  await succeed(world.cli(["hook", "--install"]));
  const settings = ClaudeSettings.parse(
    JSON.parse(await readFile(path.join(world.scratch.home, ".claude/settings.json"), "utf8")),
  );

  const { sessionId, transcript } = (await world.startAgent()).conversation();
  const payload = {
    hook_event_name: "Stop",
    session_id: sessionId,
    transcript_path: transcript,
    last_assistant_message: "x".repeat(1000),
  };
  const times = await succeed(
    world.scratch.run("bash", [
      "-c",
      TIMER,
      "bash",
      settings.hooks.Stop[0].hooks[0].command,
      JSON.stringify(payload),
    ]),
  );
  const samples = [...times.matchAll(/(\S+) (\S+)/g)].map(
    ([, start, end]) => (Number(end) - Number(start)) * 1000,
  );
  return latency("One hook", samples, { p50: 6 });
};
