import { randomUUID } from "node:crypto";
import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { quote, waitFor, type Scratch } from "@ccgram/agent-lab";
import type { CreateTarget, Multiplexer, PaneRef, Target } from "@ccgram/session-core/ports";

interface ProbeProgram {
  command: string;
  /** Every byte that has reached it. */
  received: () => Promise<string>;
  ready(): Promise<unknown>;
}

export interface Probe extends ProbeProgram {
  target: Target;
  pane: PaneRef;
}

/** The probe goes by an agent's name, since Herdr lists nothing else. */
export async function probeProgram(scratch: Scratch, agent = "claude"): Promise<ProbeProgram> {
  const program = join(scratch.root, `${agent}.cjs`);
  const log = join(scratch.root, `${randomUUID()}.log`);
  await copyFile(new URL("../fixtures/probe.cjs", import.meta.url), program);
  return {
    command: [process.execPath, program, log].map(quote).join(" "),
    received: () => readFile(log, "utf8"),
    ready: () => waitFor("the probe to start", () => readFile(log).catch(() => null)),
  };
}

export function paneOf(target: Target, index = 0): PaneRef {
  return { target: target.key, pane: target.panes[index]?.id ?? "" };
}

/** Creates a target that runs the probe. With `prelude`, waits for the identity that this command gives it. */
export async function startProbe(
  {
    scratch,
    multiplexer,
    prelude,
  }: { scratch: Scratch; multiplexer: Multiplexer; prelude?: (() => string) | undefined },
  options: Partial<CreateTarget> = {},
): Promise<Probe> {
  const program = await probeProgram(scratch);
  const created = await multiplexer.create({
    directory: scratch.project,
    name: "probe",
    command: prelude ? `${prelude()}; ${program.command}` : program.command,
    env: { EDITOR: "true" },
    tag: randomUUID(),
    ...options,
  });
  const target = await waitFor("the new target", async () =>
    (await multiplexer.list()).targets.find(
      ({ key, succeeds }) => (prelude ? succeeds : key) === created.key,
    ),
  );
  const pane = paneOf(target);
  await waitFor("the probe's screen", async () => /^ready$/m.test((await multiplexer.capture(pane)).text));
  return { ...program, target, pane };
}
