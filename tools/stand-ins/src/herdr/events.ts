import type { Socket } from "node:net";
import * as z from "zod";

const STATUS = "pane.agent_status_changed";
const KEPT_EVENTS = 512;
// prettier-ignore
const SERVER_WIDE = [
  "pane.exited", "pane.closed", "pane.moved", "pane.updated", "pane.agent_detected",
  "tab.closed", "tab.renamed", "workspace.closed", "workspace.renamed",
] as const;

export const Subscriptions = z.object({
  subscriptions: z.array(
    z.union([
      z.object({ type: z.literal(STATUS), pane_id: z.string() }),
      z.object({ type: z.enum(SERVER_WIDE) }),
    ]),
  ),
});
type Subscription = z.infer<typeof Subscriptions>["subscriptions"][number];

interface Event {
  event: string;
  data: { type?: string; pane_id?: string };
}

export class Events {
  /** Through 0.8.2, a server-wide subscription first gets the events of the past. */
  replay = true;
  #past: Event[] = [];
  readonly #streams = new Map<Socket, Subscription[]>();

  constructor(private readonly send: (socket: Socket, line: object) => void) {}

  get subscribers(): number {
    return this.#streams.size;
  }

  /** The status event keeps its dotted name and has no `type`. All others are spelled with underscores. */
  emit(event: string, data: object): void {
    const line = { event, data: event === STATUS ? data : { type: event, ...data } };
    if (event !== STATUS) this.#past = [...this.#past.slice(1 - KEPT_EVENTS), line];
    for (const socket of this.#streams.keys()) this.#deliver(socket, line);
  }

  subscribe(socket: Socket, subscriptions: Subscription[]): void {
    this.#streams.set(socket, subscriptions);
    socket.on("data", () => socket.destroy()).on("end", () => socket.destroy());
    socket.on("close", () => this.#streams.delete(socket));
    if (this.replay) for (const line of this.#past) this.#deliver(socket, line);
  }

  #deliver(socket: Socket, line: Event): void {
    for (const wanted of this.#streams.get(socket) ?? []) {
      const matches =
        wanted.type === STATUS
          ? line.event === STATUS && wanted.pane_id === line.data.pane_id
          : wanted.type.replace(".", "_") === line.event;
      if (matches) this.send(socket, line);
    }
  }
}
