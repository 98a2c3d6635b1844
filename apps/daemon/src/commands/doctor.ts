import type { Command } from "commander";
import { jsonLine } from "../remote/text.js";
import { configurationOf, examples, withSettings } from "./options.js";

export function define(command: Command): void {
  withSettings(command)
    .option("--fix", "install missing hooks and make the settings private; it ends and deletes nothing")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples({
        "ccgram doctor": "safe beside a running daemon; exits 1 if a link is broken",
        "ccgram doctor --fix": "repair what can be repaired from here",
      }),
    )
    .action(async ({ fix = false, json = false }: { fix?: boolean; json?: boolean }) => {
      const { examine } = await import("../doctor/doctor.js");
      const { describeFinding } = await import("../doctor/finding.js");
      const findings = await examine(await configurationOf(command), fix);
      const broken = new Set(findings.filter(({ state }) => state === "fail").map(({ check }) => check));
      console.log(
        json ? jsonLine({ ok: broken.size === 0, findings }) : findings.map(describeFinding).join("\n"),
      );
      if (broken.size > 0) throw new Error(`Broken: ${[...broken].join(", ")}.`);
    });
}
