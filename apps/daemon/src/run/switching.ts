import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { hookScriptPath, installHookScript, type Sessions } from "@ccgram/session-core";
import type { Logger } from "@ccgram/session-core/ports";
import { planImport, readOriginalState, type ImportPlan } from "@ccgram/telegram-adapter/switching";
import { writePrivateFile } from "../private-file.js";
import { runProgram } from "../programs.js";
import { agentsOf, hasHooks } from "../providers.js";
import type { Configuration } from "../settings/load.js";
import { PANE_VARIABLES } from "./backends.js";
import { backendName } from "./multiplexer.js";

interface Switch {
  plan: ImportPlan;
  /** Call once the plan is stored. Until then, the next start imports again. */
  finish(): Promise<void>;
}

/** Takes over from the Python ccgram, on the first start in its folder. Null on later starts. */
export async function prepareSwitch(
  configuration: Configuration,
  sessions: Sessions,
  logger: Logger,
): Promise<Switch | null> {
  const { directory, settings } = configuration;
  const record = join(directory, "imported.json");
  const state = existsSync(record) ? null : await readOriginalState(directory);
  if (!state) return null;
  if (await isOriginalRunning(configuration)) {
    throw new Error(
      "The original ccgram is still running. Stop it, then start this one to take over its topics.",
    );
  }
  const plan = await planImport(state, {
    sessions,
    allowedUsers: settings.ALLOWED_USERS ?? [],
    groupId: settings.CCGRAM_GROUP_ID,
  });
  return {
    plan,
    async finish() {
      await replaceHooks(configuration, logger);
      writePrivateFile(record, JSON.stringify({ topics: plan.topics, skipped: plan.skipped }, null, 2));
      logger.info(
        {},
        `Took over ${plan.topics.length} of the original ccgram's ${state.bindings.length} topics`,
      );
      for (const { name, reason, ...place } of plan.skipped) {
        logger.warn(place, `The topic "${name}" stays unbound: ${reason}. Write in it to bind it again`);
      }
    },
  };
}

/** It holds a lock on this file. Node cannot try such a lock, so the system is asked. */
async function isOriginalRunning(configuration: Configuration): Promise<boolean> {
  const lock = join(configuration.home, ".cache/ccgram/locks", `protocol-${backendName(configuration)}.lock`);
  const file = statSync(lock, { bigint: true, throwIfNoEntry: false });
  if (!file) return false;
  if (existsSync("/proc/locks")) return readFileSync("/proc/locks", "utf8").includes(`:${file.ino} 0 EOF`);
  return runProgram(["/usr/sbin/lsof", "-t", lock], { env: {} }).then(Boolean, () => false);
}

async function replaceHooks(configuration: Configuration, logger: Logger): Promise<void> {
  const { directory } = configuration;
  for (const { hooks, label } of agentsOf(configuration).filter(hasHooks)) {
    try {
      if (!(await hooks.status(hookScriptPath(directory))).hasOriginal) continue;
      await hooks.install(await installHookScript(directory, PANE_VARIABLES));
      logger.info({}, `Replaced the original's hooks for ${label}. The backup's name ends in .before-ccgram`);
    } catch (err) {
      logger.warn({ err }, `The hooks for ${label} were left as they are`);
    }
  }
}
