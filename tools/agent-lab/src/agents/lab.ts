import { readFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { bundleProgram } from "../scratch/bundle.js";
import { quote } from "../scratch/programs.js";
import type { Scratch } from "../scratch/scratch.js";
import type { Pane, WindowOptions } from "../scratch/tmux.js";
import { AGENTS, AGENT_NAMES, type AgentName } from "./catalogue.js";
import { agentNode, installAgents, requireNodeForPi } from "./install.js";
import { startIsolated } from "./network.js";

export interface LabOptions {
  agents: readonly AgentName[];
  /** Leaves the trust and sign-in dialogs in place. */
  firstRun?: boolean;
  /** Folders that the agents trust besides the scratch project. */
  trusted?: string[];
}

export interface LaunchOptions extends Pick<WindowOptions, "name" | "cwd" | "session"> {
  args?: string[];
  /** What to wait for on the screen, when that is not the agent's prompt. */
  ready?: string | RegExp;
}

const ModelRequest = z.object({ agent: z.enum(AGENT_NAMES), prompt: z.string(), results: z.number() });
export type ModelRequest = z.infer<typeof ModelRequest>;

export interface Lab {
  /** Opens a tmux window, types the agent's command into its shell, and waits for its prompt. */
  launch(agent: AgentName, options?: LaunchOptions): Promise<Pane>;
  /** Stores markers and returns a `[[play:…]]` marker that stands for them, so replies need not be in the prompt. */
  play(markers: string): Promise<string>;
  /** What the agents asked the model, oldest first. A turn has one request, plus one for each round of tools. */
  requests(): Promise<ModelRequest[]>;
  /** The prompt of each turn as the model received it. */
  prompts(): Promise<string[]>;
}

/** Each lab has a network of its own, so the port is always free. */
const MODEL_PORT = 8787;

/**
 * Puts real agents on the scratch PATH. Whoever starts one, it runs against the scripted model and can
 * reach nothing else. The lab ends with the scratch.
 */
export async function startLab(scratch: Scratch, options: LabOptions): Promise<Lab> {
  const folder = path.join(scratch.root, "model");
  const [commands, server, requestLog] = await Promise.all([
    installAgents(),
    bundleProgram(new URL("../model/model-server.ts", import.meta.url)),
    scratch.write(path.join(folder, "requests.jsonl"), ""),
    scratch.run(scratch.addProgram("git"), ["init", "--quiet"]),
    options.agents.includes("pi") && requireNodeForPi(),
  ]);
  const enter = await startIsolated(scratch, [
    process.execPath,
    server,
    folder,
    scratch.project,
    `${MODEL_PORT}`,
  ]);

  for (const name of options.agents) {
    const { files, env } = AGENTS[name].setUp({
      modelUrl: `http://127.0.0.1:${MODEL_PORT}`,
      tmp: path.join(scratch.root, "tmp"),
      trusted: [scratch.project, ...(options.trusted ?? [])],
      firstRun: options.firstRun ?? false,
    });
    for (const [file, content] of Object.entries(files)) await scratch.write(file, content);
    // Each step is an exec, so the process that remains has the agent's real name and arguments.
    const script = [
      ...Object.entries({ ...env, DO_NOT_TRACK: "1" }).map(([key, value]) => `export ${key}=${quote(value)}`),
      `export PATH=${quote(`${commands}:${path.dirname(agentNode())}`)}:"$PATH"`,
      `exec ${enter.map(quote).join(" ")} -- ${name} "$@"`,
    ];
    await scratch.addScript(name, script.join("\n"));
  }

  let plays = 0;
  const requests = async (): Promise<ModelRequest[]> =>
    (await readFile(requestLog, "utf8"))
      .split("\n")
      .slice(0, -1)
      .map((line) => ModelRequest.parse(JSON.parse(line)));
  return {
    async launch(agent, { args = [], ready = AGENTS[agent].ready, ...window } = {}) {
      if (!options.agents.includes(agent)) throw new Error(`This lab was started without ${agent}.`);
      const pane = await scratch.tmux.openWindow({
        name: agent,
        ...window,
        command: [agent, ...args.map(quote)].join(" "),
      });
      await pane.waitFor(ready);
      return pane;
    },
    async play(markers) {
      const name = `p${++plays}`;
      await scratch.write(path.join(folder, "plays", name), markers);
      return `[[play:${name}]]`;
    },
    requests,
    prompts: async () =>
      (await requests()).filter(({ results }) => results === 0).map(({ prompt }) => prompt),
  };
}
