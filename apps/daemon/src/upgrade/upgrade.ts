import { existsSync, readFileSync } from "node:fs";
import { cp, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { executable, version } from "../installation.js";
import { runProgram } from "../programs.js";

interface UpgradeOptions {
  /** The installation to update. */
  root: string;
  /** `CCGRAM_UPGRADE_COMMAND`. */
  command: string | undefined;
  /** For git, npm and the command: without our secrets. */
  env: NodeJS.ProcessEnv;
  /** Rejects unless the program at this path would start with the user's settings. */
  verify(program: string): Promise<unknown>;
}

interface Upgraded {
  from: string;
  to: string;
  /** Whether the program is another one now. A version number need not change with it. */
  changed: boolean;
}

const UPDATE_TIMEOUT_MS = 20 * 60_000;

/** Updates the installation. If that fails, or gives a program that cannot start, the working one stays. */
export async function upgrade(options: UpgradeOptions): Promise<Upgraded> {
  const { root, command } = options;
  // The entry names every chunk by the hash of its content.
  const build = (): string => readFileSync(join(root, "dist/lib/cli.js"), "utf8") + version(root);
  const before = { version: version(root), build: build() };
  if (existsSync(join(root, ".git"))) await updateCheckout(options);
  else if (command) await updateByCommand(command, options);
  else await reinstall(options);
  return { from: before.version, to: version(root), changed: build() !== before.build };
}

function run(argv: string[], { root, env }: UpgradeOptions, cwd = root): Promise<string> {
  return runProgram(argv, { cwd, env: { ...env, GIT_TERMINAL_PROMPT: "0" }, timeoutMs: UPDATE_TIMEOUT_MS });
}

async function withScratch(parent: string, use: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = await mkdtemp(join(parent, ".ccgram-upgrade-"));
  try {
    await use(scratch);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function updateCheckout(options: UpgradeOptions): Promise<void> {
  const { root, command } = options;
  const commit = await run(["git", "rev-parse", "HEAD"], options);
  await withScratch(tmpdir(), async (saved) => {
    await cp(join(root, "dist"), saved, { recursive: true });
    try {
      if (command) await run(["/bin/sh", "-c", command], options);
      else {
        await run(["git", "pull", "--ff-only"], options);
        await run(["npm", "run", "build"], options);
      }
      await options.verify(executable(root));
    } catch (error) {
      await cp(saved, join(root, "dist"), { recursive: true });
      // `--keep` leaves the user's own uncommitted changes alone.
      await run(["git", "reset", "--keep", commit], options);
      // The failed build may have replaced the native modules.
      await options.verify(executable(root)).catch(() => run(["npm", "run", "build"], options));
      throw error;
    }
  });
}

async function updateByCommand(command: string, options: UpgradeOptions): Promise<void> {
  const { root } = options;
  await withScratch(dirname(root), async (scratch) => {
    const saved = join(scratch, "working");
    await cp(root, saved, { recursive: true, verbatimSymlinks: true });
    try {
      await run(["/bin/sh", "-c", command], options, scratch);
      await options.verify(executable(root));
    } catch (error) {
      await rm(root, { recursive: true, force: true });
      await rename(saved, root);
      throw error;
    }
    await keepChunks(saved, root);
  });
}

/** Installs beside the working version, which is replaced only by one that has been seen to start. */
async function reinstall(options: UpgradeOptions): Promise<void> {
  const { root } = options;
  const record = join(root, "source.json");
  if (!existsSync(record)) {
    throw new Error("ccgram was installed from a file, so it knows no source. Set CCGRAM_UPGRADE_COMMAND.");
  }
  const { url } = JSON.parse(readFileSync(record, "utf8")) as { url: string };
  await withScratch(dirname(root), async (scratch) => {
    await run(["npm", "install", "--global", "--install-links", "--prefix", scratch, url], options, scratch);
    const fresh = join(scratch, "lib/node_modules/ccgram");
    await options.verify(executable(fresh));
    await keepChunks(root, fresh);
    await rename(root, join(scratch, "replaced"));
    await rename(fresh, root);
  });
}

/** Until it has restarted, the running daemon loads the chunks of its own build on use. */
function keepChunks(old: string, fresh: string): Promise<void> {
  return cp(join(old, "dist/lib"), join(fresh, "dist/lib"), { recursive: true, force: false });
}
