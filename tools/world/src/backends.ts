import { quote, type StandIn } from "@ccgram/agent-lab";
import type { AgtermStandIn, HerdrStandIn } from "@ccgram/stand-ins";
import { readFile } from "node:fs/promises";
import path from "node:path";
import type { Settings } from "./daemon.js";
import { startWorld, type World, type WorldOptions } from "./world.js";

export const BACKEND_NAMES = ["tmux", "pty", "herdr", "agterm"] as const;
export type BackendName = (typeof BACKEND_NAMES)[number];

export interface BackendWorld extends World {
  herdr?: HerdrStandIn;
  agterm?: AgtermStandIn;
  /** Has the daemon start a stand-in agent in a new folder of this name. On Herdr it gets an identity. */
  createStandIn(name: string): Promise<StandIn>;
}

/** A world whose daemon uses this backend. Herdr and agterm are stand-ins over real terminals. */
export async function startWorldOn(
  backend: BackendName,
  options: WorldOptions & { settings?: Settings } = {},
): Promise<BackendWorld> {
  const { startAgterm, startHerdr } = await import("@ccgram/stand-ins");
  const apps: Pick<BackendWorld, "herdr" | "agterm"> = {};
  const world = await startWorld({
    ...options,
    async settings(scratch) {
      const place = { env: scratch.env, directory: scratch.root, bin: scratch.bin };
      if (backend === "herdr") apps.herdr = await startHerdr(place);
      if (backend === "agterm") apps.agterm = await startAgterm(place);
      scratch.defer(() => (apps.herdr ?? apps.agterm)?.close());
      if (apps.herdr && options.agents?.includes("claude")) {
        // What `herdr integration install claude` does.
        const file = path.join(scratch.home, ".claude/settings.json");
        const hook = { type: "command", command: `${quote(apps.herdr.integration)} claude` };
        const settings = JSON.parse(await readFile(file, "utf8")) as object;
        await scratch.write(file, { ...settings, hooks: { SessionStart: [{ hooks: [hook] }] } });
      }
      return { CCGRAM_MULTIPLEXER: backend, AGTERM_SOCKET: apps.agterm?.socketPath, ...options.settings };
    },
  });

  async function createStandIn(name: string): Promise<StandIn> {
    const directory = path.dirname(await world.scratch.write(`${name}/notes.txt`, ""));
    await world.client.create({ directory, provider: "claude" });
    const agent = await world.standIns.next();
    await apps.herdr?.call("pane.report_agent_session", {
      pane_id: apps.herdr.model.panes.at(-1)?.id,
      source: "herdr:claude",
      agent: "claude",
      agent_session_id: agent.conversation().sessionId,
    });
    return agent;
  }
  return Object.assign(world, apps, { createStandIn });
}
