import { readdirSync } from "node:fs";
import type { Provider } from "../ports/index.js";
import { PathWatch } from "../scheduling/path-watch.js";

function namesIn(folder: string, pattern: RegExp): string[] {
  try {
    return readdirSync(folder).filter((name) => pattern.test(name));
  } catch {
    return [];
  }
}

/** Calls back when an agent announces itself with a new file. A backend may take a second to say that it started. */
export function watchArrivals(providers: readonly Provider[], onArrival: () => void): PathWatch[] {
  return providers.flatMap((provider) => {
    if (provider.kind !== "agent" || !provider.arrivals) return [];
    const { folder, pattern } = provider.arrivals;
    let known = new Set(namesIn(folder, pattern));
    return new PathWatch(folder, () => {
      const names = namesIn(folder, pattern);
      if (names.some((name) => !known.has(name))) onArrival();
      known = new Set(names);
    });
  });
}
