import { spawn } from "node:child_process";
import { ProtocolError } from "@ccgram/protocol";
import type { Environment } from "../ports/index.js";
import { refusal } from "./paths.js";

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;
/** A repository's own settings must not make a look at it run a program. */
const SETTINGS = { "core.fsmonitor": "false", "core.hooksPath": "/dev/null", "core.quotePath": "false" };
/** Any other `GIT_` variable could point git at another repository. */
const KEPT_VARIABLES = /^(?!GIT_)|^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH|CEILING_DIRECTORIES)$/;

export interface GitOptions {
  input?: string;
  env?: Environment;
  settings?: Record<string, string>;
  timeoutMs?: number;
  /** Output past this is cut off, and git is stopped. */
  maxBytes?: number;
}

/** Gives git's output. A failure rejects with git's own words. */
export type Git = (
  cwd: string,
  args: readonly string[],
  options?: GitOptions,
) => Promise<{ text: string; truncated: boolean }>;

export function createGit(environment: Environment): Git {
  const inherited = Object.fromEntries(
    Object.entries(environment).filter(([name]) => KEPT_VARIABLES.test(name)),
  );
  return (cwd, args, options = {}) =>
    new Promise((resolve, reject) => {
      const settings = Object.entries({ ...SETTINGS, ...options.settings });
      const child = spawn("git", args, {
        cwd,
        env: {
          ...inherited,
          ...Object.fromEntries(
            settings.flatMap(([key, value], index) => [
              [`GIT_CONFIG_KEY_${index}`, key],
              [`GIT_CONFIG_VALUE_${index}`, value],
            ]),
          ),
          GIT_CONFIG_COUNT: String(settings.length),
          GIT_OPTIONAL_LOCKS: "0",
          GIT_LITERAL_PATHSPECS: "1",
          GIT_NO_LAZY_FETCH: "1",
          GIT_TERMINAL_PROMPT: "0",
          LC_ALL: "C",
          ...options.env,
        },
      });
      // The `timeout` option of spawn leaves its timer running when git is missing.
      const timer = setTimeout(() => child.kill(), options.timeoutMs ?? TIMEOUT_MS);
      const chunks: Buffer[] = [];
      let room = options.maxBytes ?? MAX_OUTPUT_BYTES;
      let complaint = "";
      child.stdout.on("data", (chunk: Buffer) => {
        if (room > 0) chunks.push(chunk.subarray(0, room));
        room -= chunk.length;
        if (room < 0) child.kill();
      });
      child.stderr.on("data", (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(-1000)));
      // Git may exit before it has read its input; the exit code tells why.
      child.stdin.on("error", () => {}).end(options.input);
      child.on("error", (error) => {
        clearTimeout(timer);
        reject(new ProtocolError("backend_unavailable", `Could not run git: ${error.message}`));
      });
      child.on("close", (code) => {
        clearTimeout(timer);
        if (code === 0 || room < 0) resolve({ text: Buffer.concat(chunks).toString(), truncated: room < 0 });
        else
          reject(
            refusal(`git ${args[0]} ${code === null ? "took too long." : `failed: ${complaint.trim()}`}`),
          );
      });
    });
}

/** The answer to a question that git may decline, without its final newline. */
export function ask(git: Git, cwd: string, ...args: string[]): Promise<string | null> {
  return git(cwd, args).then(
    ({ text }) => text.replace(/\n$/, ""),
    (error: unknown) => {
      if (error instanceof ProtocolError && error.code === "invalid_request") return null;
      throw error;
    },
  );
}

/** The complete fields of `-z` output. */
export function fields(text: string): string[] {
  return text.split("\0").slice(0, -1);
}

export interface Checkout {
  root: string;
  gitDirectory: string;
  /** Shared by linked worktrees. */
  commonDirectory: string;
}

export async function findCheckout(git: Git, folder: string): Promise<Checkout | null> {
  const questions = ["--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir"];
  const [root, gitDirectory, commonDirectory] =
    (await ask(git, folder, "rev-parse", ...questions))?.split("\n") ?? [];
  return root && gitDirectory && commonDirectory ? { root, gitDirectory, commonDirectory } : null;
}

/** Git without the repository's content filters, which run programs and, as LFS does, write into it. */
export async function withoutFilters(git: Git, root: string): Promise<Git> {
  const keys = await ask(git, root, "config", "-z", "--name-only", "--get-regexp", "^filter\\.");
  const off = Object.fromEntries(fields(keys ?? "").map((key) => [key, ""]));
  return (cwd, args, options) => git(cwd, args, { ...options, settings: { ...off, ...options?.settings } });
}
