import { setImmediate } from "node:timers/promises";

const SLICE_MS = 8;

/** For a long job: awaiting the result between steps lets other sessions run every few milliseconds. */
export function pacer(): () => Promise<void> | undefined {
  let sliceStart = performance.now();
  return () => {
    if (performance.now() - sliceStart < SLICE_MS) return undefined;
    return setImmediate().then(() => {
      sliceStart = performance.now();
    });
  };
}
