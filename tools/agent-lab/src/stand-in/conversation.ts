import { claudeRecords } from "./records.js";
import { CHOICES, type View } from "./screen.js";
import { stepsFor, type Happening, type Step } from "./steps.js";

interface Outside {
  write(record: object): void;
  log(happening: Happening): void;
  /** Saves and shows what has changed. */
  flush(): void;
  clear(): void;
  exit(): void;
}

const HISTORY_ENTRIES = 20;

/** The stand-in's turns: what it writes and shows for prompts, steps and answers. */
export class Conversation {
  readonly view: View = { history: ["Claude Code (stand-in)"], draft: "", isWorking: false, mode: 0 };
  private readonly outside: Outside;
  private readonly queue: string[] = [];
  /** A prompt with `[[drop]]` leaves no record the first time that it is submitted. */
  private readonly dropped = new Set<string>();
  private asked: { id: string; next: Step[] } | undefined;
  private timer: NodeJS.Timeout | undefined;
  private startedAtMs = 0;

  constructor(outside: Outside) {
    this.outside = outside;
  }

  submit(text: string): void {
    this.outside.log({ type: "prompt", text });
    const command = /^\/[\w:-]+(?=\s|$)/.exec(text)?.[0];
    if (command === "/exit") return this.outside.exit();
    if (command === "/clear") {
      this.clear();
    } else if (command) {
      this.show(`● Unknown command: ${command}`);
    } else if (text.includes("[[drop]]") && !this.dropped.has(text)) {
      this.dropped.add(text);
      this.show(`∷ Dropped ${this.dropped.size}`);
    } else if (this.view.isWorking) {
      this.queue.push(text);
      this.outside.write(claudeRecords.queued("enqueue", text));
    } else this.startTurn(text, "typed");
  }

  play(steps: Step[]): void {
    const { outside, view } = this;
    for (const [index, step] of steps.entries()) {
      if (step.type === "clear") {
        this.clear();
        continue;
      }
      if (!view.isWorking && step.type !== "finish") this.startedAtMs = Date.now();
      if (step.type !== "finish") view.isWorking = true;
      switch (step.type) {
        case "say":
          outside.write(claudeRecords.text(step.text, steps[index + 1]?.type === "finish"));
          this.show(`● ${step.text}`);
          break;
        case "think":
          outside.write(claudeRecords.thinking(step.text));
          break;
        case "record":
          outside.write(step.record);
          break;
        case "tool": {
          const { id, record } = claudeRecords.toolCall(step.name, step.input);
          outside.write(record);
          outside.write(claudeRecords.toolResult(id, step.output ?? "", step.failed));
          break;
        }
        case "ask": {
          const { id, record } = claudeRecords.toolCall("Bash", {
            command: step.command,
            description: "Run a scripted command",
          });
          outside.write(record);
          this.asked = { id, next: steps.slice(index + 1) };
          view.dialog = { command: step.command, selected: 0 };
          return;
        }
        case "work":
          if (step.ms === undefined) return;
          this.timer = setTimeout(() => {
            this.play(steps.slice(index + 1));
            outside.flush();
          }, step.ms);
          return;
        case "error":
          outside.write(claudeRecords.apiError(step.text));
          return this.endTurn();
        case "finish":
          if (view.isWorking) outside.write(claudeRecords.turnEnd(Date.now() - this.startedAtMs));
          return this.endTurn();
      }
    }
  }

  /** Answers the permission dialog. The command never really runs. */
  choose(index: number): void {
    const { asked, view, outside } = this;
    const choice = CHOICES[index];
    if (!asked || !view.dialog || !choice) return;
    outside.log({ type: "decision", command: view.dialog.command, choice });
    view.dialog = undefined;
    if (choice === "no") {
      outside.write(claudeRecords.denial(asked.id));
      return this.interrupt(" for tool use");
    }
    outside.write(claudeRecords.toolResult(asked.id, ""));
    this.play(asked.next);
  }

  interrupt(detail = ""): void {
    if (!this.view.isWorking) return;
    this.outside.write(claudeRecords.interruption(detail));
    this.show("∷ Interrupted · What should Claude do instead?");
    this.endTurn();
  }

  private clear(): void {
    this.view.history = [];
    this.outside.clear();
    this.outside.write(claudeRecords.command("/clear"));
  }

  private startTurn(text: string, source: "typed" | "queued"): void {
    this.outside.write(claudeRecords.prompt(text.replace("[[reword]]", "(reworded)"), source));
    this.show(`❯ ${text}`);
    this.play(stepsFor(text));
  }

  private endTurn(): void {
    clearTimeout(this.timer);
    this.view.isWorking = false;
    this.view.dialog = undefined;
    const next = this.queue.shift();
    if (next === undefined) return;
    this.outside.write(claudeRecords.queued("dequeue"));
    this.startTurn(next, "queued");
  }

  private show(entry: string): void {
    this.view.history = [...this.view.history, entry.slice(0, 1000)].slice(-HISTORY_ENTRIES);
  }
}
