import { DEFAULT_COMMAND, acknowledge, markersIn, type Marker } from "./markers.js";
import { call, type Question, type Step, type Toolkit } from "./toolkits.js";
import { textOf, type Block, type JsonSchema, type Prose, type Turn } from "./turn.js";

type Reply = { type: "blocks"; blocks: Block[] } | { type: "failure"; status: number };

const MARKDOWN =
  "## Summary\n\nThis has **bold**, `code` and a [link](https://example.com/docs).\n\n- first\n- second\n\n" +
  '```js\nconsole.log("héllo 世界 🙂");\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |';
const SUMMARY = "SCRIPTED-COMPACTION-SUMMARY: the user tried several scripted turns.";
const ASKS_FOR_SUMMARY =
  /detailed summary of|CONTEXT CHECKPOINT|<state_snapshot>|structured (context checkpoint )?summary|<conversation>/i;
const TITLE = "Scripted title";

const options = (...labels: string[]): Question["options"] =>
  labels.map((label) => ({ label, description: `Pick ${label.toLowerCase()}` }));
const COLOUR: Question = {
  question: "Which colour should the button be?",
  header: "Colour",
  multiSelect: false,
  options: options("Red", "Green", "Blue"),
};
const CHECKS: Question = {
  question: "Which checks should run?",
  header: "Checks",
  multiSelect: true,
  options: options("Lint", "Unit", "Browser"),
};

const say = (text: string): Prose => ({ type: "text", text });

function expand({ name, argument }: Marker, toolkit: Toolkit): Step[] {
  const lacking = say(`This agent has no ${name} tool.`);
  switch (name) {
    case "md":
      return [say(MARKDOWN)];
    case "say":
      return [say(argument ?? "")];
    case "slow": {
      const lines = Array.from(
        { length: Number(argument ?? 6) * 4 },
        (_, index) => `Slow line ${index + 1}.`,
      );
      return [{ ...say(lines.join("\n")), gapMs: 250 }];
    }
    case "think":
      return [{ type: "thinking", text: argument ?? "**Weighing options**\n\nThe short answer will do." }];
    case "shell":
      return [toolkit.shell(argument ?? DEFAULT_COMMAND)];
    case "parallel":
      return [[toolkit.shell("touch one.txt"), toolkit.shell("touch two.txt")]];
    case "read":
      return [toolkit.read("hello.txt")];
    case "edit": {
      const [from = "hello world", to = "hello there"] = argument?.split("=>") ?? [];
      return toolkit.edit("hello.txt", from, to);
    }
    case "write":
      return [toolkit.write(argument ?? "notes.txt", "first note\nsecond note\n")];
    case "ask":
      return [toolkit.ask?.([COLOUR]) ?? lacking];
    case "ask-multi":
      return [toolkit.ask?.([CHECKS]) ?? lacking];
    case "ask-many":
      return [toolkit.ask?.([COLOUR, CHECKS]) ?? lacking];
    case "plan":
    case "todo":
    case "sub":
      return toolkit[name]?.() ?? [lacking];
    case "tool": {
      const [, tool = "", json = "{}"] = /^(\S+)\s+(.*)$/s.exec(argument ?? "") ?? [];
      return [call(tool, JSON.parse(json))];
    }
    default:
      return [say(`Unknown marker ${name}.`)];
  }
}

/** The smallest value that satisfies a schema: enough for titles, routers and loop checks. */
function sample(schema: JsonSchema): unknown {
  if (schema.enum) return schema.enum[0];
  const type = String(schema.type).toLowerCase();
  if (type !== "object") return { array: [], boolean: false, number: 1, integer: 1 }[type] ?? TITLE;
  return Object.fromEntries(
    Object.entries(schema.properties ?? {}).map(([key, value]) => [key, sample(value)]),
  );
}

/** Keeps no state: the number of tool results since the prompt says how far through its markers the agent is. */
export function replyTo(turn: Turn, toolkit: Toolkit, readPlay: (name: string) => string): Reply {
  const reply = (...blocks: Block[]): Reply => ({ type: "blocks", blocks });
  if (turn.schema) return reply(say(JSON.stringify(sample(turn.schema))));
  if (ASKS_FOR_SUMMARY.test(turn.prompt)) return reply(say(SUMMARY));
  if (turn.tools.length === 0) return reply(say(TITLE));

  const markers = markersIn(
    turn.prompt.replace(/\[\[play:([\w-]+)\]\]/g, (_, name: string) => readPlay(name)),
  );
  if (markers.length === 0) return reply(say(acknowledge(turn.prompt)));

  let answered = turn.results;
  let blocks: Block[] = [];
  for (const marker of markers) {
    if (marker.name === "error") {
      if (answered <= 0) return { type: "failure", status: Number(marker.argument ?? 400) };
      continue;
    }
    for (const step of expand(marker, toolkit)) {
      const added = [step].flat();
      blocks.push(...added);
      if (added[0]?.type !== "call") continue;
      if (answered <= 0) return reply(...blocks);
      answered -= added.length;
      blocks = [];
    }
  }
  if (!textOf(blocks)) blocks.push(say("Done."));
  // A Gemini subagent can finish only through this tool.
  if (!turn.tools.includes("complete_task")) return reply(...blocks);
  return reply(call("complete_task", { result: { response: textOf(blocks) } }));
}
