import { existsSync } from "node:fs";
import type { Session } from "@ccgram/protocol";
import type { TelegramStatus } from "@ccgram/telegram-adapter";
import { version } from "../installation.js";
import { backendName, peekAtBackend } from "../run/multiplexer.js";
import type { DaemonReport } from "../run/report.js";
import { serviceManager } from "../service/service.js";
import type { Configuration } from "../settings/load.js";
import { fail, ok, warn, type Finding } from "./finding.js";

/** A chat's send budget alone can hold a reply back for up to a minute. */
const LATE_MS = 2 * 60_000;

export function checkDaemon(configuration: Configuration, answer: DaemonReport | Error | null): Finding[] {
  const restart = "Restart it.";
  if (answer instanceof Error) return [fail("daemon", `It does not answer: ${answer.message}`, restart)];
  if (!answer) {
    const message = "It is not running, so nothing is delivered.";
    return existsSync(serviceManager(configuration).file)
      ? [
          fail(
            "daemon",
            `${message} Its service has stopped.`,
            "Run `ccgram` to see why, then `ccgram service install`.",
          ),
        ]
      : [warn("daemon", message, "Run `ccgram`, or `ccgram service install`.")];
  }
  if (configuration.settings.TELEGRAM_BOT_TOKEN && !answer.telegram) {
    return [fail("daemon", "It was started before the bot token was set.", restart)];
  }
  if (answer.version !== version()) {
    return [warn("daemon", `Version ${answer.version} is running, but ${version()} is installed.`, restart)];
  }
  return [ok("daemon", `ccgram ${answer.version}, pid ${answer.pid}`)];
}

export async function checkMultiplexer(
  configuration: Configuration,
  report: DaemonReport | null,
): Promise<Finding[]> {
  const name = report?.host.backend.name ?? backendName(configuration);
  // A daemon that was started with other settings says nothing about the backend that these name.
  const seen = name === backendName(configuration) ? await peekAtBackend(configuration) : null;
  const { problem } = report?.host.backend ?? seen ?? {};
  if (problem) return [fail("multiplexer", problem, `Install or start ${name}, or set CCGRAM_MULTIPLEXER.`)];
  if (seen?.outlivesDaemon === false && !configuration.settings.CCGRAM_MULTIPLEXER) {
    const message = "tmux is not installed, so ccgram sees only terminals of its own, which end with it.";
    return [warn("multiplexer", message, "Install tmux 3.2 or newer.")];
  }
  const advice = seen?.advice ?? [];
  return [
    ok("multiplexer", name),
    ...advice.map((text) => warn("multiplexer", text, "Until then it gets no topic.")),
  ];
}

export function checkTranscripts({ diagnostics }: DaemonReport): Finding[] {
  const remedy = "Run `ccgram doctor --fix`, then restart the agent.";
  const findings = diagnostics.flatMap(({ title, transcript, problem }) => {
    if (problem) return [fail("transcripts", `${title}: ${problem}`, remedy)];
    if (!transcript) return [];
    return [ok("transcripts", `${title}: ${transcript.exists ? transcript.path : "nothing is written yet"}`)];
  });
  return findings.length > 0 ? findings : [ok("transcripts", "No agent is running.")];
}

export function checkDelivery({ problem, topics }: TelegramStatus, sessions: Session[]): Finding[] {
  const findings: Finding[] = [];
  if (problem) {
    const remedy = /conflict/i.test(problem)
      ? "Stop the other program that uses this token."
      : "Check the daemon's network. Nothing is lost meanwhile.";
    findings.push(fail("delivery", `The daemon cannot poll Telegram: ${problem}`, remedy));
  }
  for (const { title, threadId, blocked, backlog } of topics) {
    const topic = title ?? `Topic ${threadId}`;
    const ageMs = backlog?.items && backlog.oldestTime ? Date.now() - Date.parse(backlog.oldestTime) : 0;
    if (blocked) {
      findings.push(fail("delivery", `${topic}: ${blocked}`, "Put that right in Telegram, then send /sync."));
    } else if (backlog && ageMs > LATE_MS) {
      const message = `${topic} is ${Math.round(ageMs / 60_000)} min behind, with ${backlog.items} waiting.`;
      findings.push(fail("delivery", message, "The daemon's log says why. Jump to live skips a backlog."));
    }
  }
  if (findings.length === 0) findings.push(ok("delivery", `Topics up to date: ${topics.length}.`));
  for (const { id, title, shell } of sessions) {
    if (shell || topics.some(({ sessionId }) => sessionId === id)) continue;
    findings.push(
      warn("delivery", `${title} has no topic.`, "Make a topic, write in it, and choose this window."),
    );
  }
  return findings;
}
