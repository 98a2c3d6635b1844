import { execFile } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { codeOf } from "@ccgram/session-core/ports";

export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  return (env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

interface ProgramOptions {
  env: NodeJS.ProcessEnv;
  cwd?: string;
  timeoutMs?: number;
}

/** Resolves to the program's output. Rejects with the end of what it said, which is where the cause is. */
export function runProgram([file = "", ...args]: string[], options: ProgramOptions): Promise<string> {
  const { env, cwd, timeoutMs = 30_000 } = options;
  return new Promise((resolve, reject) => {
    const child = execFile(
      file,
      args,
      { env, cwd, timeout: timeoutMs, maxBuffer: 64 << 20 },
      (error, stdout, stderr) => {
        if (!error) return resolve(stdout.trim());
        if (codeOf(error) === "ENOENT") return reject(new Error(`${file} is not installed.`));
        const said = (stderr.trim() || stdout.trim()).split("\n").slice(-8).join("\n").slice(-800);
        const cause = error.killed ? `no answer in ${timeoutMs / 1000} s` : said || `exit code ${error.code}`;
        reject(new Error(`\`${[file, ...args].join(" ")}\` failed: ${cause}`));
      },
    );
    child.stdin?.end();
  });
}
