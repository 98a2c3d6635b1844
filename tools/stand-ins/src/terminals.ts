import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createPtyMultiplexer } from "@ccgram/multiplexer-pty";
import {
  silentLogger,
  type CaptureOptions,
  type Environment,
  type TargetPane,
  type TerminalInput,
} from "@ccgram/session-core/ports";

export interface Terminal {
  readonly pid: number;
  /** Undefined once the shell has ended. */
  facts(): Promise<TargetPane | undefined>;
  foreground(): { pid: number; argv: string[] } | null;
  read(options?: CaptureOptions): Promise<string>;
  write(input: TerminalInput): Promise<void>;
  close(): Promise<void>;
}

export interface Terminals {
  open(directory: string, env: Record<string, string>): Promise<Terminal>;
  close(): Promise<void>;
}

/** Real shells on real pseudo-terminals. `onChange` is called when one ends or its foreground changes. */
export async function startTerminals(env: Environment, onChange: () => Promise<void>): Promise<Terminals> {
  const host = createPtyMultiplexer({ env, logger: silentLogger });
  await host.start((event) => void (event.type === "changed" && onChange()));
  return {
    close: () => host.stop(),
    async open(directory, variables) {
      const { key, panes } = await host.create({
        directory,
        env: variables,
        name: "",
        command: null,
        tag: "",
      });
      const ref = { target: key, pane: panes[0]?.id ?? "" };
      const pid = panes[0]?.pid ?? 0;
      return {
        pid,
        facts: async () => (await host.inspect(key))?.panes[0],
        foreground: () => foregroundOf(pid),
        read: async (options) => (await host.capture(ref, options)).text,
        write: (input) => host.write(ref, input),
        close: () => host.close(key),
      };
    },
  };
}

function foregroundOf(shell: number): { pid: number; argv: string[] } | null {
  const ps = (field: string, pid: number): string =>
    execFileSync("ps", ["-o", `${field}=`, "-p", `${pid}`])
      .toString()
      .trim();
  try {
    if (process.platform !== "linux") {
      const pid = Number(ps("tpgid", shell));
      return { pid, argv: ps("args", pid).split(" ") };
    }
    const pid = Number(readFileSync(`/proc/${shell}/stat`, "utf8").split(") ").at(-1)?.split(" ")[5]);
    return { pid, argv: readFileSync(`/proc/${pid}/cmdline`, "utf8").replace(/\0+$/, "").split("\0") };
  } catch {
    return null;
  }
}

export function lastLines(text: string, count: number): string {
  return text.replace(/\n+$/, "").split("\n").slice(-count).join("\n");
}
