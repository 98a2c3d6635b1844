import { codeOf } from "@ccgram/session-core/ports";
import { Command } from "commander";
import { COMMANDS } from "./commands/index.js";
import { examples } from "./commands/options.js";
import { messageOf } from "./failure.js";
import { version } from "./installation.js";

const OWN_FLAGS = ["-h", "--help", "-V", "--version"];

const IN_BACKGROUND = "`ccgram service install` starts or restarts it in the background";

/** Commands that people expect, with what to do instead. The nearest spelling would mislead. */
const ABSENT = new Map([
  ["start", `\`ccgram\` runs the daemon, and ${IN_BACKGROUND}`],
  ["restart", IN_BACKGROUND],
  ["stop", "press Ctrl-C where it runs, or use `ccgram service uninstall`"],
  ["version", "use `ccgram --version`"],
  ["topic", "terminals are not marked here. Write in a new topic and choose the window"],
]);

/** No command, or a leading flag, means `run`. The flags that every command takes may come before it. */
function withCommand(args: string[]): string[] {
  const [first, value = "", ...rest] = args;
  if ((first === "--config-dir" || first === "--env-file") && COMMANDS.some(([name]) => name === rest[0])) {
    return [...rest.slice(0, 1), first, value, ...rest.slice(1)];
  }
  const implied = first === undefined || (first.startsWith("-") && !OWN_FLAGS.includes(first));
  return implied ? ["run", ...args] : args;
}

async function main(args: string[]): Promise<void> {
  const program = new Command("ccgram")
    .description("Read, answer and approve your terminal coding agents from Telegram or a phone browser.")
    .version(`ccgram ${version()}`)
    .configureOutput({
      outputError: (text, write) => write(`ccgram: ${messageOf(text.replace(/^error: /, ""))}\n`),
    })
    .addHelpText(
      "after",
      examples({
        "ccgram setup": "connect a Telegram bot",
        ccgram: "start the daemon",
        "ccgram doctor": "find out why nothing arrives",
        "ccgram run --help": "help for one command",
      }),
    );
  const wanted = args[0] === "help" ? args[1] : args[0];
  const instead = wanted && ABSENT.get(wanted);
  if (instead) throw new Error(`There is no \`${wanted}\` command: ${instead}.`);
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

// Node keeps quiet about a dependency's deprecated calls, but cannot tell them from ours in a bundle.
process.noDeprecation = true;

// `ccgram transcript … | head` is no failure.
process.stdout.on("error", (error) => {
  if (codeOf(error) === "EPIPE") process.exit();
});

main(withCommand(process.argv.slice(2))).catch((error: unknown) => {
  process.stderr.write(`ccgram: ${messageOf(error)}\n`, () => process.exit(1));
});
