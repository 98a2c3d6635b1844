import { readFileSync } from "node:fs";
import { connect } from "node:net";
import path from "node:path";
import { text } from "node:stream/consumers";
import type { LogEntry, Step } from "./steps.js";

type Logged<Type> = Extract<LogEntry, { type: Type }>;

/**
 * A running stand-in. What tells it to act resolves with the moment, on the clock of `now()`,
 * at which it began to write.
 */
export class StandIn {
  readonly pid: number;
  private readonly folder: string;

  constructor(folder: string, pid: number) {
    this.folder = folder;
    this.pid = pid;
  }

  /** Plays the steps, with one write to the transcript. */
  async play(steps: Step[]): Promise<number> {
    return Number(await text(connect(path.join(this.folder, `${this.pid}.sock`)).end(JSON.stringify(steps))));
  }

  /** Writes a reply and ends the turn. */
  says(reply: string): Promise<number> {
    return this.play([{ type: "say", text: reply }, { type: "finish" }]);
  }

  /** Writes a shell command and its output, and goes on working. */
  runs(command: string, output = ""): Promise<number> {
    return this.play([{ type: "tool", name: "Bash", input: { command }, output }]);
  }

  works(): Promise<number> {
    return this.play([{ type: "work" }]);
  }

  /** Opens the permission dialog. Once approved, it says "Done." and ends the turn. */
  asks(command: string): Promise<number> {
    return this.play([{ type: "ask", command }, { type: "say", text: "Done." }, { type: "finish" }]);
  }

  log<Type extends LogEntry["type"]>(type: Type): Logged<Type>[] {
    const lines = readFileSync(path.join(this.folder, `${this.pid}.log`), "utf8")
      .split("\n")
      .slice(0, -1);
    return lines
      .map((line) => JSON.parse(line) as LogEntry)
      .filter((entry): entry is Logged<Type> => entry.type === type);
  }

  /** Everything that was submitted, commands included, oldest first. */
  prompts(): string[] {
    return this.log("prompt").map((entry) => entry.text);
  }

  /** Every byte that reached the terminal. */
  input(): string {
    return this.log("bytes")
      .map((entry) => entry.text)
      .join("");
  }

  decisions(): Logged<"decision">["choice"][] {
    return this.log("decision").map((entry) => entry.choice);
  }

  /** The current conversation. Its transcript does not exist until something is written. */
  conversation(): { sessionId: string; transcript: string } {
    const current = this.log("conversation").at(-1);
    if (!current) throw new Error(`Stand-in ${this.pid} has not started.`);
    return current;
  }
}
