import type { EventEmitter } from "node:events";
// Imported by name here, since a bundled CommonJS package that is loaded on use has only its default export.
import { MsEdgeTTS } from "msedge-tts";

export { OUTPUT_FORMAT } from "msedge-tts";

/**
 * The library throws from its socket's listener at a frame that it does not expect, which would end the
 * process. It has no hook for that, so each socket is guarded as the library stores it.
 */
export function createEdgeClient(onFault: (error: Error) => void): MsEdgeTTS {
  let current: EventEmitter | undefined;
  return Object.defineProperty(new MsEdgeTTS(), "_ws", {
    get: () => current,
    set(socket: EventEmitter) {
      const emit = socket.emit.bind(socket);
      socket.emit = (event: string, ...values: unknown[]): boolean => {
        try {
          return emit(event, ...values);
        } catch {
          onFault(new Error("the answer was not in the expected form."));
          return true;
        }
      };
      current = socket;
    },
  });
}
