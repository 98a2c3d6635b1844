import type { IncomingMessage } from "node:http";
import { ProtocolError, type Ticket } from "@ccgram/protocol";
import type { Context } from "hono";
import type { Devices } from "../devices.js";
import type { ApiOptions } from "../options.js";
import { newSecret } from "../secrets.js";

export interface Caller {
  id: string;
  /** False once the device is revoked or has expired. */
  isActive(): boolean;
}

export interface Gate {
  isOwner(c: Context): boolean;
  checkHostAndOrigin(c: Context): void;
  /** `ticket` stands in for the header on a WebSocket route. */
  authenticate(c: Context, ticket?: string): Caller;
  issueTicket(caller: Caller): Ticket;
}

const OWNER: Caller = { id: "owner", isActive: () => true };
const TICKET_LIFETIME_MS = 30_000;
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

export const unauthorized = (): ProtocolError =>
  new ProtocolError("unauthorized", "This device is not paired, or was revoked. Pair it with `ccgram pair`.");

const incomingOf = (c: Context): IncomingMessage | undefined =>
  (c.env as { incoming?: IncomingMessage } | undefined)?.incoming;

export function createGate(
  options: ApiOptions,
  devices: Devices,
  isOwnerRequest: (request: IncomingMessage) => boolean,
): Gate {
  const configuredHosts = options.hosts?.map((host) => host.trim().toLowerCase());
  const publicOrigins = options.publicUrl ? [new URL(options.publicUrl).origin] : [];
  const tickets = new Map<string, { caller: Caller; expiresMs: number }>();

  function isOwner(c: Context): boolean {
    const incoming = incomingOf(c);
    return incoming !== undefined && isOwnerRequest(incoming);
  }

  function checkHostAndOrigin(c: Context): void {
    if (isOwner(c)) return;
    const port = incomingOf(c)?.socket.localPort;
    const hosts = configuredHosts ?? [`127.0.0.1:${port}`, `localhost:${port}`];
    const tunnels = (): string[] => [...publicOrigins, ...devices.origins()];

    const host = (c.req.header("host") ?? "").toLowerCase();
    if (!hosts.includes(host) && !tunnels().some((origin) => new URL(origin).host === host)) {
      const advice = "Pair with `ccgram pair --url`, or add it to CCGRAM_API_HOSTS.";
      throw new ProtocolError("invalid_request", `This Host is not accepted. ${advice}`);
    }
    const origin = c.req.header("origin");
    if (origin === undefined || options.origins?.includes(origin)) return;
    const own = hosts.map((name) => `${LOOPBACK.test(name) ? "http" : "https"}://${name}`);
    if (!own.includes(origin) && !tunnels().includes(origin)) {
      throw new ProtocolError("unauthorized", "This Origin is not accepted. Add it to CCGRAM_API_ORIGINS.");
    }
  }

  function redeem(ticket: string): Caller {
    const issued = tickets.get(ticket);
    tickets.delete(ticket);
    if (issued && issued.expiresMs > Date.now() && issued.caller.isActive()) return issued.caller;
    throw new ProtocolError("unauthorized", "This ticket was used or has expired.");
  }

  return {
    isOwner,
    checkHostAndOrigin,
    authenticate(c, ticket) {
      if (isOwner(c)) return OWNER;
      if (ticket !== undefined) return redeem(ticket);
      const token = /^Bearer (.+)$/.exec(c.req.header("authorization") ?? "")?.[1];
      const id = token && devices.identify(token);
      if (!id) throw unauthorized();
      return { id, isActive: () => devices.identify(token) !== null };
    },
    issueTicket(caller) {
      for (const [ticket, { expiresMs }] of tickets) if (expiresMs <= Date.now()) tickets.delete(ticket);
      const [ticket, expiresMs] = [newSecret(), Date.now() + TICKET_LIFETIME_MS];
      tickets.set(ticket, { caller, expiresMs });
      return { ticket, expiresAt: new Date(expiresMs).toISOString() };
    },
  };
}
