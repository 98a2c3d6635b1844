import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import type { Environment } from "@ccgram/session-core/ports";
import { commandLine, type Command } from "./command.js";
import { createControlParser } from "./parser.js";

/** A stopped server answers nothing, and that proves nothing. */
export const DEADLINE_MS = 10_000;

/** tmux answered, and the answer was no. */
export class RefusedError extends Error {}

export interface Connection {
  /** Runs the commands with nothing in between, and gives the output of each. */
  run(...commands: Command[]): Promise<string[]>;
  close(): Promise<void>;
}

interface ConnectionOptions {
  env: Environment;
  /** The command that attaches the client. */
  attach: readonly string[];
  onNotification(name: string, rest: string): void;
  onClose(): void;
}

interface Request {
  endMark: string;
  outputs: string[];
  refusal?: string;
  settle(error?: Error): void;
}

/** Starts one control-mode client. It never starts a server. */
export async function connect(options: ConnectionOptions): Promise<Connection> {
  // Its own process group keeps Ctrl-C from ending the client while the daemon still drains.
  const child = spawn("tmux", ["-u", "-N", "-C", ...options.attach], { env: options.env, detached: true });
  const parse = createControlParser();
  const requests: Request[] = [];
  let complaint = "";
  let ended: Error | undefined;
  let attached = false;

  function expect(endMark: string): Promise<string[]> {
    return new Promise((resolve, reject) => {
      // A late request keeps its place, so that its answer is not taken for the next one's.
      const timer = setTimeout(() => reject(new Error("tmux does not answer.")), DEADLINE_MS);
      const outputs: string[] = [];
      const settle = (error?: Error): void => {
        clearTimeout(timer);
        if (error) reject(error);
        else resolve(outputs);
      };
      requests.push({ endMark, outputs, settle });
    });
  }

  function end(error: Error): void {
    if (ended) return;
    ended = error;
    for (const request of requests.splice(0)) request.settle(error);
    // The server holds the other ends of these pipes, so they may outlast the client.
    for (const pipe of [child.stdin, child.stdout, child.stderr]) pipe.destroy();
    child.kill("SIGKILL");
    if (attached) options.onClose();
  }

  child.stdout.on("data", (chunk: Buffer) => {
    for (const message of parse(chunk)) {
      const request = requests[0];
      if (message.type === "notification") {
        // Commands sent before the client has its session would run without one.
        if (message.name === "session-changed" && !attached) {
          attached = true;
          requests.shift()?.settle();
        } else options.onNotification(message.name, message.rest);
      } else if (!message.ours || !request) {
        if (!attached && !message.ok) complaint += message.body;
      } else if (message.body === request.endMark) {
        requests.shift()?.settle(request.refusal ? new RefusedError(`tmux: ${request.refusal}`) : undefined);
      } else if (message.ok) request.outputs.push(message.body);
      else request.refusal ??= message.body;
    }
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => (complaint += text));
  child.stdin.on("error", () => {}); // The exit that follows tells why.
  child.on("error", end);
  const exited = new Promise<void>((resolve) => {
    child.on("exit", () => {
      // One more turn lets the last of its output arrive.
      setImmediate(() => end(new Error(`tmux: ${complaint.trim() || "the connection was lost"}`)));
      resolve();
    });
  });

  await expect(randomUUID()).catch((error: Error) => {
    end(error);
    throw error;
  });

  return {
    run(...commands) {
      if (ended) return Promise.reject(ended);
      // A line can give any number of blocks, so a second line marks the end of its answer.
      const endMark = randomUUID();
      child.stdin.write(`${commandLine(commands)}\ndisplay-message -p ${endMark}\n`);
      return expect(endMark);
    },
    async close() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill("SIGKILL"), 1000);
      await exited;
      clearTimeout(timer);
    },
  };
}
