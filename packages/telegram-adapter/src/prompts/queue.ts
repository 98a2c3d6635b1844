import { and, between, desc, eq, inArray, isNotNull, lt, notInArray, or, type SQL } from "drizzle-orm";
import { placeOf, type Place } from "../place.js";
import { prompts } from "../schema.js";
import { isAt, type Store } from "../store.js";

export type Prompt = typeof prompts.$inferSelect;

/** An `Incoming` fits as it is; a `Tap` needs a `text`. */
export interface NewPrompt {
  place: Place;
  /** The message that shows the reaction. */
  messageId: number;
  /** Tells apart several prompts of one message, such as `tap.id`. The same message and key queue only once. */
  key?: string;
  text: string;
  /** `shell` is run as a command, and only ever in a plain shell. */
  kind?: "message" | "shell";
  /** A leading `/` or `!` is text. */
  literal?: boolean;
  /** Paths of files, handed to the agent with the text. */
  attachments?: readonly string[];
  pieces?: Prompt["pieces"];
  writtenAt?: number;
  late?: boolean;
}

/** What users wrote, until the agent has it. A topic without a running agent keeps its prompts. */
export interface Prompts {
  submit(prompt: NewPrompt): void;
  /** Oldest first. */
  waiting(place: Place): Prompt[];
  /** Sends what waits without asking whether it is still wanted. Call it when the user starts an agent for it. */
  release(place: Place): void;
  /** Takes what waits out of the queue. */
  cancel(place: Place): Prompt[];
  /** Texts that were typed, newest first, without repeats. */
  recent(place: Place, limit: number): string[];
  get(id: number): Prompt | null;
  /** The prompt that this message is, or is a piece of. */
  ofMessage(place: Place, messageId: number): Prompt | null;
  ofAction(actionId: string): Prompt | null;
  /** Those with something left to type, to tell or to tidy. */
  unsettled(place: Place): Prompt[];
  unaccepted(): Prompt[];
  update(id: number, change: Partial<Prompt>): void;
}

interface PromptListener {
  submitted(prompt: Prompt): void;
  changed(place: Place): void;
}

const KEPT_MS = 30 * 24 * 3_600_000;
/** The ids of one album or paste lie closer together than this. */
const PIECES_SPAN = 100;
const OPEN: Prompt["state"][] = ["waiting", "asking", "typing"];

export function createPrompts(store: Store, listener: PromptListener): Prompts {
  store
    .delete(prompts)
    .where(and(lt(prompts.writtenAt, Date.now() - KEPT_MS), notInArray(prompts.state, OPEN)))
    .run();

  const select = (...conditions: (SQL | undefined)[]): Prompt[] =>
    store
      .select()
      .from(prompts)
      .where(and(...conditions))
      .orderBy(prompts.id)
      .all();
  const isWaiting = (place: Place): SQL | undefined =>
    and(isAt(prompts, place), inArray(prompts.state, ["waiting", "asking"]));

  function changeWaiting(place: Place, change: Partial<Prompt>): Prompt[] {
    const changed = store.update(prompts).set(change).where(isWaiting(place)).returning().all();
    listener.changed(place);
    return changed;
  }

  return {
    submit({
      place,
      messageId,
      key = "",
      text,
      kind = "message",
      literal = false,
      attachments = [],
      pieces = {},
      writtenAt = Date.now(),
      late = false,
    }) {
      const content = { messageId, key, text, kind, literal, attachments: [...attachments], writtenAt, late };
      const [prompt] = store
        .insert(prompts)
        .values({
          ...placeOf(place),
          ...content,
          pieces,
          state: "waiting",
          confirmed: false,
          attempt: 0,
        })
        .onConflictDoNothing()
        .returning()
        .all();
      if (prompt) listener.submitted(prompt);
    },
    waiting: (place) => select(isWaiting(place)),
    release: (place) => void changeWaiting(place, { state: "waiting", confirmed: true }),
    cancel: (place) => changeWaiting(place, { state: "cancelled" }),
    recent(place, limit) {
      const rows = store
        .select({ text: prompts.text, attachments: prompts.attachments, literal: prompts.literal })
        .from(prompts)
        .where(and(isAt(prompts, place), inArray(prompts.state, ["typed", "accepted"])))
        .orderBy(desc(prompts.id))
        .limit(limit * 5)
        .all();
      // Sent again, a caption would lack its files, and literal text could become a command.
      const whole = rows.filter(
        (row) => row.attachments.length === 0 && !(row.literal && /^[/!]/.test(row.text)),
      );
      return [...new Set(whole.map((row) => row.text))].slice(0, limit);
    },
    get: (id) => select(eq(prompts.id, id))[0] ?? null,
    ofMessage: (place, messageId) =>
      select(
        eq(prompts.chatId, place.chatId),
        between(prompts.messageId, messageId - PIECES_SPAN, messageId),
        eq(prompts.key, ""),
      ).find((prompt) => prompt.messageId === messageId || messageId in prompt.pieces) ?? null,
    ofAction: (actionId) => select(eq(prompts.actionId, actionId))[0] ?? null,
    unsettled: (place) =>
      select(
        isAt(prompts, place),
        or(inArray(prompts.state, OPEN), isNotNull(prompts.noticeId), isNotNull(prompts.problem)),
      ),
    unaccepted: () => select(eq(prompts.state, "typed")),
    update: (id, change) => void store.update(prompts).set(change).where(eq(prompts.id, id)).run(),
  };
}
