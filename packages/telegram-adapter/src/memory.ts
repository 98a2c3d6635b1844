import { and, eq, sql } from "drizzle-orm";
import type * as z from "zod";
import { placeOf, type Place } from "./place.js";
import { memory } from "./schema.js";
import type { Store } from "./store.js";

/** Durable values of one kind: one for each place, or several under keys of your choice. */
export interface Slot<Value> {
  get(place: Place, key?: string): Value | null;
  set(place: Place, value: Value, key?: string): void;
  delete(place: Place, key?: string): void;
  /** Of one place, or of all. */
  all(place?: Place): { place: Place; key: string; value: Value }[];
}

export interface Memory {
  /** A stored value that no longer fits `schema` reads as absent. */
  slot<Value>(name: string, schema: z.ZodType<Value>): Slot<Value>;
}

export function createMemory(store: Store): Memory {
  const named = {
    slot: sql.placeholder("slot"),
    chatId: sql.placeholder("chatId"),
    threadId: sql.placeholder("threadId"),
    key: sql.placeholder("key"),
  };
  const inSlot = eq(memory.slot, named.slot);
  const inPlace = and(inSlot, eq(memory.chatId, named.chatId), eq(memory.threadId, named.threadId));
  const underKey = and(inPlace, eq(memory.key, named.key));
  // These run for every message, so they are prepared once.
  const ofSlot = store.select().from(memory).where(inSlot).prepare();
  const ofPlace = store.select().from(memory).where(inPlace).prepare();
  const ofKey = store.select().from(memory).where(underKey).prepare();
  const remove = store.delete(memory).where(underKey).prepare();
  const save = store
    .insert(memory)
    .values({ ...named, value: sql.placeholder("value") })
    .onConflictDoUpdate({
      target: [memory.slot, memory.chatId, memory.threadId, memory.key],
      set: { value: sql`excluded.value` },
    })
    .prepare();

  return {
    slot(slot, schema) {
      const parse = (
        rows: (typeof memory.$inferSelect)[],
      ): { place: Place; key: string; value: z.infer<typeof schema> }[] =>
        rows.flatMap((row) => {
          const parsed = schema.safeParse(JSON.parse(row.value));
          return parsed.success ? [{ place: placeOf(row), key: row.key, value: parsed.data }] : [];
        });
      return {
        get: (place, key = "") => parse(ofKey.all({ slot, ...placeOf(place), key }))[0]?.value ?? null,
        all: (place) => parse(place ? ofPlace.all({ slot, ...placeOf(place) }) : ofSlot.all({ slot })),
        delete: (place, key = "") => void remove.run({ slot, ...placeOf(place), key }),
        set: (place, value, key = "") =>
          void save.run({ slot, ...placeOf(place), key, value: JSON.stringify(value) }),
      };
    },
  };
}
