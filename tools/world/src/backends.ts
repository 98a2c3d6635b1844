import { quote, type Scratch, type StandIn } from "@ccgram/agent-lab";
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
  /** Has the daemon start a stand-in agent in a new folder of this name. Its conversation is reported as the real one's would be. */
  createStandIn(name: string): Promise<StandIn>;
}

const CLAUDE_SETTINGS = ".claude/settings.json";

async function claudeSettings(
  scratch: Scratch,
): Promise<{ hooks?: { SessionStart: { hooks: { command: string }[] }[] } }> {
  return JSON.parse(await readFile(path.join(scratch.home, CLAUDE_SETTINGS), "utf8")) as object;
}

/** A world whose daemon uses this backend. Herdr and agterm are stand-ins over real terminals. */
export async function startWorldOn(
  backend: BackendName,
  options: Omit<WorldOptions, "settings"> & { settings?: Settings } = {},
): Promise<BackendWorld> {
  const { startAgterm, startHerdr } = await import("@ccgram/stand-ins");
  const apps: Pick<BackendWorld, "herdr" | "agterm"> = {};
  const world = await startWorld({
    ...options,
    async settings(scratch) {
      if (backend === "herdr") apps.herdr = await startHerdr(scratch);
      if (backend === "agterm") apps.agterm = await startAgterm(scratch);
      if (apps.herdr && options.agents?.includes("claude")) {
        // What `herdr integration install claude` does.
        const hook = { type: "command", command: `${quote(apps.herdr.integration)} claude` };
        const settings = await claudeSettings(scratch);
        await scratch.write(CLAUDE_SETTINGS, { ...settings, hooks: { SessionStart: [{ hooks: [hook] }] } });
      }
      return { CCGRAM_MULTIPLEXER: backend, AGTERM_SOCKET: apps.agterm?.socketPath, ...options.settings };
    },
  });

  // agterm has no pids, so only a hook tells which conversation a session holds.
  if (apps.agterm) await world.cli(["hook", "--install"]);

  async function createStandIn(name: string): Promise<StandIn> {
    const directory = path.dirname(await world.scratch.write(`${name}/notes.txt`, ""));
    await world.client.create({ directory, provider: "claude" });
    const agent = await world.standIns.next();
    const { sessionId, transcript } = agent.conversation();
    await apps.herdr?.call("pane.report_agent_session", {
      pane_id: apps.herdr.model.panes.at(-1)?.id,
      source: "herdr:claude",
      agent: "claude",
      agent_session_id: sessionId,
    });
    if (apps.agterm) {
      const command = (await claudeSettings(world.scratch)).hooks?.SessionStart[0]?.hooks[0]?.command ?? "";
      const payload = {
        hook_event_name: "SessionStart",
        source: "startup",
        session_id: sessionId,
        transcript_path: transcript,
        cwd: directory,
      };
      const env = { AGTERM_SESSION_ID: apps.agterm.model.sessions.at(-1)?.id };
      await world.scratch.run("sh", ["-c", command], { env, input: JSON.stringify(payload) });
    }
    return agent;
  }
  return Object.assign(world, apps, { createStandIn });
}
