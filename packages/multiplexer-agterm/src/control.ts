import { execFile } from "node:child_process";
import type { Environment } from "@ccgram/session-core/ports";
import pLimit from "p-limit";
import * as z from "zod";

export const PROGRAM = "agtermctl";
const DEADLINE_MS = 10_000;
const MAX_REPLY_BYTES = 64 * 1024 * 1024;
/** The app serves one call at a time and queues eight. It refuses more just as if it were down. */
const PARALLEL_CALLS = 4;

/** The call had no effect for certain: the app said no, or was never reached. */
export class RefusedError extends Error {}

const Reply = z.union([
  z.object({ ok: z.literal(true), result: z.unknown().optional() }),
  z.object({ ok: z.literal(false), error: z.string() }),
]);

export interface Request {
  args: readonly string[];
  /** Follows `--`, so that it may begin with a dash. */
  operand?: string;
  stdin?: string;
}

export type Control = <T>(request: Request, result: z.ZodType<T>) => Promise<T>;

/** `agtermctl` does not read `AGTERM_SOCKET` itself. */
export function commonOptions(env: Environment): string[] {
  return ["--json", ...(env["AGTERM_SOCKET"] ? ["--socket", env["AGTERM_SOCKET"]] : [])];
}

export function createControl(env: Environment): Control {
  const limit = pLimit(PARALLEL_CALLS);

  function run({ args, operand, stdin }: Request): Promise<unknown> {
    const words = [...args, ...commonOptions(env), ...(operand === undefined ? [] : ["--", operand])];
    const options = { env, timeout: DEADLINE_MS, killSignal: "SIGKILL", maxBuffer: MAX_REPLY_BYTES } as const;
    return new Promise((resolve, reject) => {
      const child = execFile(PROGRAM, words, options, (error, stdout, stderr) => {
        // A refusal and an outage both exit with 1. Only the output tells them apart.
        const reply = readReply(stdout);
        if (reply?.ok) resolve(reply.result);
        else if (reply) reject(new RefusedError(`agterm: ${reply.error}`));
        else if (error?.code === "ENOENT")
          reject(new RefusedError(`${PROGRAM} is not installed, or not on PATH.`));
        else if (error?.killed) reject(new Error("agterm does not answer."));
        else if (stderr.includes("connect("))
          reject(new RefusedError(`agterm is not running. ${stderr.trim()}`));
        else reject(new Error(`agterm gave no answer that could be read. ${stderr.trim()}`.trim()));
      });
      child.stdin?.on("error", () => {}).end(stdin); // Its exit tells why it stopped reading.
    });
  }

  return async (request, result) => {
    const parsed = result.safeParse(await limit(run, request));
    if (!parsed.success) throw new Error("agterm's answer could not be read.", { cause: parsed.error });
    return parsed.data;
  };
}

function readReply(stdout: string): z.infer<typeof Reply> | null {
  try {
    return Reply.parse(JSON.parse(stdout));
  } catch {
    return null;
  }
}
