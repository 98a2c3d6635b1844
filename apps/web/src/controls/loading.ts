import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../frame/actions.js";

interface Loaded<Value> {
  /** The latest answer. It stays while the next one loads. */
  value: Value | undefined;
  error: string | undefined;
  reload(this: void): void;
}

/** Loads whenever `inputs` change, and drops answers that were overtaken. `load` gives null to sit one out. */
export function useLoad<Value>(
  load: () => Promise<Value> | null,
  inputs: unknown[],
  delayMs = 0,
): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string }>({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const start = (): void =>
      void load()?.then(
        (value) => isCurrent && setState({ value }),
        (error: unknown) => isCurrent && setState(({ value }) => ({ value, error: messageOf(error) })),
      );
    const timer = setTimeout(start, delayMs);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [...inputs, round]);
  return { value: state.value, error: state.error, reload: () => setRound((count) => count + 1) };
}

interface Task {
  busy: boolean;
  error: string | undefined;
  /** Never rejects: a failure becomes `error`. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useTask(): Task {
  const [state, setState] = useState<{ busy: boolean; error: string | undefined }>({
    busy: false,
    error: undefined,
  });
  return {
    ...state,
    async run(work) {
      setState({ busy: true, error: undefined });
      setState({ busy: false, error: await work().then(() => undefined, messageOf) });
    },
  };
}
