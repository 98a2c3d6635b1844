import { basename } from "node:path";

interface Program {
  /** Names of its executable or script, without an extension. */
  names: readonly string[];
  /** Matches the path of an entry point whose own name says nothing, such as `…/claude-code/cli.js`. */
  path?: RegExp;
}

const RUNTIME = /^(node|nodejs|bun)(-?\d[\d.]*)?$/;
const INLINE_CODE = /^(-e|-p|-pe|--eval|--print)(=|$)/;
const RUNTIME_VALUE_FLAGS = new Set([
  "-r",
  "--require",
  "--import",
  "--loader",
  "--experimental-loader",
  "--preload",
  "-C",
  "--conditions",
  "--env-file",
  "--title",
  "--cwd",
  "--disable-warning",
]);

function nameOf(path: string): string {
  return basename(path).replace(/\.(exe|[cm]?[jt]s)$/, "");
}

/** The index of the script that a runtime runs, or -1. Flag values and inline code name no program. */
function scriptIndex(argv: readonly string[]): number {
  for (let index = 1; index < argv.length; index++) {
    const word = argv[index] ?? "";
    if (INLINE_CODE.test(word)) return -1;
    if (RUNTIME_VALUE_FLAGS.has(word)) index++;
    else if (!word.startsWith("-") && word !== "run") return index;
  }
  return -1;
}

/** The program's own arguments if `argv` runs it, directly or as a script under Node or Bun; else null. */
export function programArguments(argv: readonly string[], program: Program): string[] | null {
  const index = RUNTIME.test(nameOf(argv[0] ?? "")) ? scriptIndex(argv) : 0;
  const path = argv[index];
  if (path === undefined || !(program.names.includes(nameOf(path)) || program.path?.test(path))) return null;
  // A process that renames itself leaves empty words where its arguments were.
  return argv.slice(index + 1).filter((word) => word !== "");
}

function beforeTerminator(args: readonly string[]): readonly string[] {
  return args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
}

/** Whether one of the flags is given, as `--flag` or `--flag=value`. */
export function hasFlag(args: readonly string[], ...flags: string[]): boolean {
  return beforeTerminator(args).some((word) => flags.includes(word.split("=", 1)[0] ?? ""));
}

/** The value of the last of these flags. */
export function flagValue(args: readonly string[], ...flags: string[]): string | undefined {
  const words = beforeTerminator(args);
  const index = words.findLastIndex((word) => hasFlag([word], ...flags));
  const word = words[index];
  if (word === undefined) return undefined;
  return word.includes("=") ? word.slice(word.indexOf("=") + 1) : words[index + 1];
}

/** The first word that is neither a flag nor the value of one of `valueFlags`: a subcommand or a prompt. */
export function firstOperand(args: readonly string[], valueFlags: readonly string[]): string | undefined {
  return beforeTerminator(args).find(
    (word, index) => !word.startsWith("-") && !valueFlags.includes(args[index - 1] ?? ""),
  );
}
