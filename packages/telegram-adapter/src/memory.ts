import { and, eq, type SQL } from "drizzle-orm";
import type * as z from "zod";
import { placeOf, type Place } from "./place.js";
import { memory } from "./schema.js";
import { isAt, type Store } from "./store.js";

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
  return {
    slot(slot, schema) {
      const within = (place?: Place, key?: string): SQL | undefined =>
        and(
          eq(memory.slot, slot),
          place && isAt(memory, place),
          key === undefined ? undefined : eq(memory.key, key),
        );
      const read = (where: SQL | undefined): { place: Place; key: string; value: z.infer<typeof schema> }[] =>
        store
          .select()
          .from(memory)
          .where(where)
          .all()
          .flatMap((row) => {
            const parsed = schema.safeParse(JSON.parse(row.value));
            return parsed.success ? [{ place: placeOf(row), key: row.key, value: parsed.data }] : [];
          });
      return {
        get: (place, key = "") => read(within(place, key))[0]?.value ?? null,
        all: (place) => read(within(place)),
        delete: (place, key = "") => void store.delete(memory).where(within(place, key)).run(),
        set(place, content, key = "") {
          const value = JSON.stringify(content);
          store
            .insert(memory)
            .values({ slot, ...placeOf(place), key, value })
            .onConflictDoUpdate({
              target: [memory.slot, memory.chatId, memory.threadId, memory.key],
              set: { value },
            })
            .run();
        },
      };
    },
  };
}
