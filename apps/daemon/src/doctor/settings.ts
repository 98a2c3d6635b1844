import { accessSync, chmodSync, constants, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Configuration } from "../settings/load.js";
import { fail, ok, warn, type Finding } from "./finding.js";

export function checkSettings({ directory, problems, hints }: Configuration): Finding[] {
  const file = join(directory, ".env");
  const findings = [
    ...problems.map((problem) =>
      fail("settings", problem, "Correct it. The daemon does not start until then."),
    ),
    ...hints.map((hint) => warn("settings", hint, null)),
  ];
  if (existsSync(directory) && !isWritable(directory)) {
    findings.push(
      fail("settings", `${directory} cannot be written to.`, "Make it yours, or set CCGRAM_DIR."),
    );
  }
  if (existsSync(file) && statSync(file).mode & 0o077) {
    const fix = (): void => chmodSync(file, 0o600);
    findings.push(warn("settings", `Other users can read ${file}.`, "Run `ccgram doctor --fix`.", fix));
  }
  return findings.length > 0
    ? findings
    : [ok("settings", existsSync(file) ? file : `${file} is not there yet.`)];
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK | constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
