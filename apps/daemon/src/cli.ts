import { Command } from "commander";
import { COMMANDS } from "./commands/index.js";
import { examples } from "./commands/options.js";
import { codeOf, messageOf } from "./failure.js";
import { version } from "./installation.js";

const OWN_FLAGS = ["-h", "--help", "-V", "--version"];

/** No command, or a leading flag, means `run`. */
function withCommand(args: string[]): string[] {
  const first = args[0];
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
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
  }
  await program.parseAsync(args, { from: "user" });
}

// `ccgram transcript … | head` is no failure.
process.stdout.on("error", (error) => {
  if (codeOf(error) === "EPIPE") process.exit();
});

main(withCommand(process.argv.slice(2))).catch((error: unknown) => {
  process.stderr.write(`ccgram: ${messageOf(error)}\n`, () => process.exit(1));
});
