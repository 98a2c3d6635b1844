import type { Message, ToolPart } from "@ccgram/protocol";
import type { MessageEntry } from "../ports/index.js";
import type { ToolResult } from "./limits.js";
import { keyOf, toPart } from "./parts.js";
import type { TranscriptRecord } from "./records.js";

export interface MessageSource {
  conversationId: string;
  generation: number;
  /** The action that typed this user message, if one did. */
  actionOf(key: string, entry: MessageEntry): string | null;
}

export interface BuiltMessage {
  key: string;
  /** Where its first record ends. */
  end: number;
  /** Replaced, never changed, so a published value stays as it was. */
  message: Message;
}

export function messageId(source: Pick<MessageSource, "conversationId" | "generation">, key: string): string {
  return `${source.conversationId}/${source.generation > 0 ? `g${source.generation}/` : ""}${key}`;
}

export function runningTools(message: Message): ToolPart[] {
  return message.parts.filter((part): part is ToolPart => part.type === "tool" && part.status === "running");
}

/** Folds records into messages. History and live events both use it, so their ids and revisions agree. */
export class MessageBuilder {
  readonly #byKey = new Map<string, BuiltMessage>();
  readonly #byToolCall = new Map<string, BuiltMessage>();

  constructor(private readonly source: MessageSource) {}

  /** Oldest first. */
  get messages(): BuiltMessage[] {
    return [...this.#byKey.values()];
  }

  /** Takes out the oldest messages, up to one that waits for a tool's result and has few enough behind it. */
  *takeSettled(maxHeld: number): Generator<Message> {
    for (const built of this.#byKey.values()) {
      if (this.#byKey.size <= maxHeld && runningTools(built.message).length > 0) return;
      this.drop(built);
      yield built.message;
    }
  }

  /** Gives the messages that this record made or changed. */
  add(record: TranscriptRecord): BuiltMessage[] {
    const touched = new Set<BuiltMessage>();
    for (const entry of record.entries) {
      const built =
        entry.type === "message"
          ? this.#addParts(entry, record)
          : entry.type === "tool_result"
            ? this.#addResult(entry)
            : undefined;
      if (built) touched.add(built);
    }
    for (const built of touched) built.message = { ...built.message, revision: built.message.revision + 1 };
    return [...touched];
  }

  drop(built: BuiltMessage): void {
    this.#byKey.delete(built.key);
    for (const part of built.message.parts) {
      if (part.type === "tool" && this.#byToolCall.get(part.toolCallId) === built)
        this.#byToolCall.delete(part.toolCallId);
    }
  }

  #addParts(entry: MessageEntry, record: TranscriptRecord): BuiltMessage | undefined {
    if (entry.parts.length === 0) return undefined;
    const key = keyOf(entry, record);
    const built = this.#byKey.get(key) ?? this.#begin(key, entry, record);
    const { id, parts, phase } = built.message;
    const added = entry.parts.map((part, index) => toPart(`${id}#${parts.length + index}`, part));
    for (const part of added) if (part.type === "tool") this.#byToolCall.set(part.toolCallId, built);
    built.message = { ...built.message, parts: [...parts, ...added], phase: entry.phase ?? phase };
    return built;
  }

  #begin(key: string, entry: MessageEntry, record: TranscriptRecord): BuiltMessage {
    const actionId = entry.role === "user" ? this.source.actionOf(key, entry) : null;
    const message: Message = {
      id: messageId(this.source, key),
      revision: actionId ? 1 : 0,
      conversationId: this.source.conversationId,
      role: entry.role,
      time: entry.time,
      complete: true,
      parts: [],
      actionId,
      phase: null,
    };
    const built = { key, end: record.after.offset, message };
    this.#byKey.set(key, built);
    return built;
  }

  #addResult(result: ToolResult): BuiltMessage | undefined {
    const built = this.#byToolCall.get(result.toolCallId);
    if (!built) return undefined;
    const parts = built.message.parts.map((part) =>
      part.type === "tool" && part.toolCallId === result.toolCallId
        ? {
            ...part,
            status: result.failed ? ("failed" as const) : ("completed" as const),
            output: result.output,
            ...(result.declined && { declined: result.declined }),
            diff: result.diff ?? part.diff,
          }
        : part,
    );
    built.message = { ...built.message, parts };
    return built;
  }
}
