import { useLayoutEffect, useState } from "preact/hooks";

export interface Readable<Value> {
  get(): Value;
  subscribe(listener: () => void): () => void;
}

export interface Store<Value> extends Readable<Value> {
  set(value: Value): void;
}

export function createStore<Value>(value: Value): Store<Value> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

type Area = "localStorage" | "sessionStorage";
const PREFIX = "ccgram.";

// Storage throws when it is full or blocked, as in some embedded browsers. Values then last as long as the page.
export function recall<Value>(key: string, area: Area = "localStorage"): Value | null {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null") as Value | null;
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function remember(key: string, value: unknown, area: Area = "localStorage"): void {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // See above.
  }
}

/** Outlives the page, and is shared with the console's other tabs. */
export function createKeptStore<Value>(key: string, initial: Value, area?: Area): Store<Value> {
  const store = createStore(recall<Value>(key, area) ?? initial);
  addEventListener("storage", (event) => {
    if (event.key === PREFIX + key) store.set(recall<Value>(key, area) ?? initial);
  });
  return {
    ...store,
    set(value) {
      remember(key, value === initial ? null : value, area);
      store.set(value);
    },
  };
}

export function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

export function useStore<Value>(store: Readable<Value>): Value {
  const redraw = useRedraw();
  useLayoutEffect(() => store.subscribe(redraw), [store]);
  return store.get();
}
