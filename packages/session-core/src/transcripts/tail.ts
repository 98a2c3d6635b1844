import type { Message, ToolPart } from "@ccgram/protocol";
import type { AgentFacts, DialogEvidence, TranscriptFormat } from "../ports/index.js";
import { pacer } from "../scheduling/pace.js";
import type { TranscriptFile } from "./file.js";
import type { RecordEntry } from "./limits.js";
import { MessageBuilder, runningTools, type MessageSource } from "./messages.js";
import { textOf } from "./parts.js";
import { FILE_START, readBackwards, readRecords, type Position, type TranscriptRecord } from "./records.js";

/** How far back a first reading looks for the model and for calls that are still running. */
const PRIMING_REACH_BYTES = 512 * 1024;
const RECENT_TOOLS = 8;
const MAX_OPEN_MESSAGES = 256;
const MAX_REPLY_CHARACTERS = 64 * 1024;

/** What the newest part of a transcript says, kept in bounded memory however long it grows. */
export class TranscriptTail {
  facts: AgentFacts = {};
  turn: "working" | "idle" | null = null;
  readonly subagents = new Map<string, string>();
  readonly #builder: MessageBuilder;
  readonly #recentTools = new Map<string, ToolPart>();
  /** Calls from before this offset belong to a turn that is over. */
  #turnEnd = 0;
  #lastReply: string | null = null;
  #position: Position | null = null;

  /** Messages that end after `quietUntil` are published. */
  constructor(
    private readonly format: TranscriptFormat,
    source: MessageSource,
    private readonly quietUntil: number,
    private readonly publish: (message: Message) => void,
  ) {
    this.#builder = new MessageBuilder(source);
  }

  evidence(): Omit<DialogEvidence, "asks"> {
    return {
      runningTools: this.#builder.messages.flatMap(({ end, message }) =>
        end > this.#turnEnd ? runningTools(message) : [],
      ),
      recentTools: [...this.#recentTools.values()],
      lastReply: this.#lastReply,
    };
  }

  async advance(file: TranscriptFile): Promise<void> {
    const pace = pacer();
    this.#position ??= await this.#primingStart(file);
    for (const record of readRecords(file, this.format, this.#position)) {
      this.#position = record.after;
      if (record.entries.length > 0) this.#take(record);
      await pace();
    }
  }

  async #primingStart(file: TranscriptFile): Promise<Position> {
    let start = FILE_START;
    for await (const window of readBackwards(file, this.format)) {
      start = window[0]?.before ?? start;
      const namesModel = window.some(({ entries }) =>
        entries.some((entry) => entry.type === "facts" && entry.facts.model),
      );
      if ((namesModel && start.offset <= this.quietUntil) || file.size - start.offset > PRIMING_REACH_BYTES)
        break;
    }
    return start;
  }

  #take(record: TranscriptRecord): void {
    if (record.restarts) this.#dropFinished();
    for (const entry of record.entries) this.#note(entry, record);
    for (const { message } of this.#builder.add(record)) {
      for (const part of message.parts)
        if (part.type === "tool") this.#recentTools.set(part.toolCallId, { ...part, output: null });
      if (record.after.offset > this.quietUntil) this.publish(message);
    }
    for (const id of [...this.#recentTools.keys()].slice(0, -RECENT_TOOLS)) this.#recentTools.delete(id);
  }

  #dropFinished(): void {
    const { messages } = this.#builder;
    for (const [index, built] of messages.entries()) {
      if (runningTools(built.message).length === 0 || messages.length - index > MAX_OPEN_MESSAGES)
        this.#builder.drop(built);
    }
  }

  #note(entry: RecordEntry, record: TranscriptRecord): void {
    switch (entry.type) {
      case "facts":
        this.facts = { ...this.facts, ...entry.facts };
        return;
      case "subagent":
        if (entry.running) this.subagents.set(entry.id, entry.description);
        else this.subagents.delete(entry.id);
        return;
      case "turn_end":
        this.turn = "idle";
        this.#turnEnd = record.after.offset;
        return;
      case "message": {
        const text = textOf(entry);
        if (entry.role === "agent" && text !== "")
          this.#lastReply = text.length <= MAX_REPLY_CHARACTERS ? text : null;
        if (entry.parts.some(({ type }) => type !== "notice"))
          this.turn = entry.phase === "final_answer" ? "idle" : "working";
        return;
      }
      case "tool_result":
        return;
    }
  }
}
