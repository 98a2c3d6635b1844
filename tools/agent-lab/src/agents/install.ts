import { execFile } from "node:child_process";
import { mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import * as z from "zod";
import { isExecutable, requireProgram } from "../scratch/programs.js";
import { AGENTS } from "./catalogue.js";

const run = promisify(execFile);
const Installed = z.object({ packages: z.record(z.string(), z.object({ version: z.string().optional() })) });

const labPrefix = (): string =>
  path.resolve(process.env.CCGRAM_LAB_PREFIX || path.join(homedir(), ".cache", "ccgram-lab"));

async function isInstalled(prefix: string): Promise<boolean> {
  // npm writes this file last, so an install that is under way or was cut short does not count.
  const text = await readFile(path.join(prefix, "node_modules", ".package-lock.json"), "utf8").catch(
    () => "",
  );
  if (!text) return false;
  const { packages } = Installed.parse(JSON.parse(text));
  return Object.values(AGENTS).every(
    (agent) => packages[`node_modules/${agent.package}`]?.version === agent.version,
  );
}

/** Installs the pinned agents (about 1 GB) unless they are there, and returns the folder of their commands. */
export async function installAgents(): Promise<string> {
  const prefix = labPrefix();
  if (!(await isInstalled(prefix))) {
    await mkdir(prefix, { recursive: true });
    const pinned = Object.values(AGENTS).map((agent) => `${agent.package}@${agent.version}`);
    const install = [
      "install",
      "--prefix",
      prefix,
      "--save-exact",
      "--no-audit",
      "--no-fund",
      "--engine-strict=false",
    ];
    await run(requireProgram("flock"), [path.join(prefix, "install.lock"), "npm", ...install, ...pinned], {
      cwd: prefix,
    });
  }
  return path.join(prefix, "node_modules", ".bin");
}

/** The Node that runs the agents: the lab's own if it has one, else the current one. */
export function agentNode(): string {
  const own = path.join(labPrefix(), "node", "bin", "node");
  return isExecutable(own) ? own : process.execPath;
}

export async function requireNodeForPi(): Promise<void> {
  const version = (await run(agentNode(), ["--version"])).stdout.trim();
  if (version.localeCompare("v22.19.0", "en", { numeric: true }) >= 0) return;
  throw new Error(
    `Pi needs Node 22.19 or newer, and the lab has ${version}. ` +
      `Run the tests with a newer Node, or install one as ${path.join(labPrefix(), "node", "bin", "node")}.`,
  );
}
