import { messageOf } from "../failure.js";
import { askDaemon } from "../remote/report.js";
import type { Configuration } from "../settings/load.js";
import { createRedactor } from "../settings/secrets.js";
import { checkAgents, checkHooks } from "./agents.js";
import { checkDaemon, checkDelivery, checkMultiplexer, checkTranscripts } from "./daemon.js";
import { fail, ok, type Check, type Finding } from "./finding.js";
import { checkSettings } from "./settings.js";
import { checkTelegram } from "./telegram.js";

/** Checks every link. Without `fix` it changes nothing, and it never polls Telegram. */
export async function examine(configuration: Configuration, fix: boolean): Promise<Finding[]> {
  const answer = await askDaemon(configuration.directory).catch(
    (error: unknown) => new Error(messageOf(error)),
  );
  const report = answer instanceof Error ? null : answer;
  const checks: [Check, () => Finding[] | Promise<Finding[]>][] = [
    ["settings", () => checkSettings(configuration)],
    ["daemon", () => checkDaemon(configuration, answer)],
    ["token", () => checkTelegram(configuration, report)],
    ["multiplexer", () => checkMultiplexer(configuration, report)],
    ["agents", () => checkAgents(configuration)],
    ["hooks", () => checkHooks(configuration)],
    ["transcripts", () => (report ? checkTranscripts(report) : [])],
    ["delivery", () => (report?.telegram ? checkDelivery(report.telegram, report.sessions) : [])],
  ];
  const results = await Promise.all(
    checks.map(async ([check, run]) => {
      try {
        const findings = await run();
        return fix ? await Promise.all(findings.map(repaired)) : findings;
      } catch (error) {
        return [fail(check, messageOf(error), "Put that right, then run this again.")];
      }
    }),
  );
  const redact = createRedactor(configuration);
  return results.flat().map((finding) => ({ ...finding, message: redact(finding.message) }));
}

async function repaired(finding: Finding): Promise<Finding> {
  if (!finding.fix) return finding;
  await finding.fix();
  return ok(finding.check, `Fixed: ${finding.message}`);
}
