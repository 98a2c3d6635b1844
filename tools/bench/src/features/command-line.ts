import { CCGRAM } from "@ccgram/world";
import { once } from "node:events";
import { succeed } from "../measure/commands.js";
import { nextText } from "../measure/texts.js";
import { LAST_REPLY } from "../measure/workloads.js";
import { lastWord, type Way, type Ways } from "./features.js";
import type { Stage } from "./stage.js";

export function throughCommandLine({ world, title, agent }: Stage): Ways {
  const running =
    (...args: string[]): Way =>
    () =>
    () =>
      succeed(world.cli(args));
  return {
    shared: {
      "List the sessions": running("sessions"),
      "The newest messages": running("tail", title, "-n", "50", "--no-follow"),
      "A prompt, to Enter": (input) => () => succeed(world.cli(["send", title, "-"], { input })),
      async "A reply, to its last word"(text) {
        const tail = world.scratch.spawn(process.execPath, [CCGRAM, "tail", title, "-n", "1"]);
        const word = nextText(lastWord(text));
        await once(tail.stdout.setEncoding("utf8").on("data", word.see), "data");
        return () =>
          agent
            .says(text)
            .then(word.arrival)
            .finally(() => tail.kill());
      },
    },
    own: {
      "`status`": [running("status"), "repository"],
      "`doctor`": [running("doctor"), "tmux"],
      "`send --wait`, answered at once": [running("send", title, "Go on.", "--wait"), "Noted"],
      "`transcript`": [running("transcript", agent.conversation().transcript), LAST_REPLY],
    },
  };
}
