import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Run, ServiceManager } from "./manager.js";

const LABEL = "local.ccgram";
/** launchd kills a job that has not ended this long after SIGTERM. */
const EXIT_TIMEOUT_S = 60;

const escaped = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const string = (text: string): string => `<string>${escaped(text)}</string>`;

export function launchd(home: string, userId: number, run: Run): ServiceManager {
  const file = join(home, "Library/LaunchAgents", `${LABEL}.plist`);
  const job = `gui/${userId}/${LABEL}`;
  /** Null when the job is not loaded. */
  const describe = (): Promise<string | null> => run("launchctl", "print", job).catch(() => null);

  async function stop(): Promise<void> {
    if ((await describe()) === null) return;
    await run("launchctl", "bootout", job);
    // It may return while the daemon still drains, and a job cannot be loaded twice.
    for (let waited = 0; waited < EXIT_TIMEOUT_S && (await describe()) !== null; waited++) await delay(1000);
  }

  return {
    file,
    render: ({ argv, env, logFile }) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LABEL)}
  <key>ProgramArguments</key>
  <array>${argv.map(string).join("")}</array>
  <key>EnvironmentVariables</key>
  <dict>${Object.entries(env)
    .map(([name, value]) => `<key>${escaped(name)}</key>${string(value)}`)
    .join("")}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <!-- A tmux server that ccgram started, and every agent in it, outlives a stop or a restart. -->
  <key>AbandonProcessGroup</key><true/>
  <key>ProcessType</key><string>Interactive</string>
  <key>ExitTimeOut</key><integer>${EXIT_TIMEOUT_S}</integer>
  <key>StandardErrorPath</key>${string(logFile)}
</dict>
</plist>
`,
    async start() {
      await stop();
      await run("launchctl", "bootstrap", `gui/${userId}`, file);
    },
    stop,
    isRunning: async () => /\bstate = running\b/.test((await describe()) ?? ""),
    advice: ({ logFile }) => [`Its log: ${logFile}`],
  };
}
