import { join } from "node:path";
import { messageOf } from "../failure.js";
import { RESTART_EXIT_CODE } from "../run/restart.js";
import type { Run, ServiceManager } from "./manager.js";

const UNIT = "ccgram.service";
const NO_SYSTEMD =
  "The service needs a systemd user session, which containers and `su` lack. Without one, run `ccgram` in a tmux window.";

/** systemd reads C escapes inside double quotes, and `%` as a specifier. */
const quoted = (text: string): string => JSON.stringify(text).replaceAll("%", "%%");

export function systemd(configHome: string, run: Run): ServiceManager {
  const systemctl = (...args: string[]): Promise<string> => run("systemctl", "--user", ...args);
  return {
    file: join(configHome, "systemd/user", UNIT),
    render: ({ argv, env }) => `[Unit]
Description=ccgram

[Service]
ExecStart=${argv.map((word) => quoted(word).replaceAll("$", "$$$$")).join(" ")}
${Object.entries(env)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`)
  .join("\n")}
# A tmux server that ccgram started, and every agent in it, outlives a stop or a restart.
KillMode=process
Restart=on-failure
RestartForceExitStatus=${RESTART_EXIT_CODE}
SuccessExitStatus=${RESTART_EXIT_CODE}
RestartSec=3

[Install]
WantedBy=default.target
`,
    async start() {
      await systemctl("daemon-reload").catch((cause: unknown) => {
        throw new Error(`${NO_SYSTEMD} ${messageOf(cause)}`, { cause });
      });
      await systemctl("enable", UNIT);
      await systemctl("restart", UNIT);
    },
    async stop() {
      await systemctl("disable", "--now", UNIT);
    },
    isRunning: async () => (await systemctl("show", "--property=ActiveState", "--value", UNIT)) === "active",
    advice: () => [
      "Its log: journalctl --user -u ccgram -f",
      "To keep it running while you are logged out: loginctl enable-linger",
    ],
  };
}
