import { ENDPOINTS, type ErrorInfo, type RouteName } from "@ccgram/protocol";
import { ApiError } from "./errors.js";

/** The part of a browser's WebSocket that the client uses; `ws` has it too. */
export interface Socket {
  send(data: string): void;
  close(): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number; reason: string }) => void): void;
}

export interface FetchInit {
  method: string;
  headers: Record<string, string>;
  body?: string | Blob;
  signal: AbortSignal;
}

/** The part of a `Response` that the client uses. */
export type FetchAnswer = Pick<Response, "ok" | "status" | "json" | "blob">;

export interface ClientOptions {
  /** The server's origin, followed by the path that a host mounted it under, if any. */
  url: string;
  /** From `pair` or `signIn`, which are the only calls that work without it. */
  token?: string;
  fetch?: (url: string, init: FetchInit) => Promise<FetchAnswer>;
  /** Opens a socket that carries the token itself. By default a ticket is fetched for each `WebSocket`. */
  openSocket?: (url: string, headers: Record<string, string>) => Socket;
}

export interface Call {
  id?: string;
  query?: Record<string, string | number | undefined>;
  body?: unknown;
  headers?: Record<string, string>;
  timeoutMs?: number;
}

export interface Transport {
  request(method: string, path: string, call?: Call): Promise<FetchAnswer>;
  json<Result>(method: string, path: string, call?: Call): Promise<Result>;
  socket(name: RouteName, call?: Call): Promise<Socket>;
}

const TIMEOUT_MS = 30_000;

export function createTransport(options: ClientOptions): Transport {
  const base = options.url.replace(/\/+$/, "");
  const bearer: Record<string, string> = options.token ? { Authorization: `Bearer ${options.token}` } : {};
  const send = options.fetch ?? ((url, init) => fetch(url, init));

  function locate(path: string, { id = "", query = {} }: Call): string {
    const url = new URL(base + path.replace(":id", encodeURIComponent(id)));
    for (const [key, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(key, String(value));
    }
    return url.href;
  }

  function unreachable(cause: unknown): never {
    throw new ApiError("unreachable", `No answer from ${base}.`, {}, { cause });
  }

  async function request(method: string, path: string, call: Call = {}): Promise<FetchAnswer> {
    const body = call.body instanceof Blob || call.body === undefined ? call.body : JSON.stringify(call.body);
    const response = await send(locate(path, call), {
      method,
      headers: {
        ...bearer,
        ...(typeof body === "string" && { "Content-Type": "application/json" }),
        ...call.headers,
      },
      body,
      signal: AbortSignal.timeout(call.timeoutMs ?? TIMEOUT_MS),
    }).catch(unreachable);
    if (response.ok) return response;
    const answer = (await response.json().catch(() => null)) as { error?: ErrorInfo } | null;
    // Anything else is a tunnel's own error page, which says nothing of what the server did.
    if (!answer?.error?.code) unreachable(new Error(`HTTP ${response.status}`));
    throw new ApiError(answer.error.code, answer.error.message, answer.error.details);
  }

  async function json<Result>(method: string, path: string, call?: Call): Promise<Result> {
    const response = await request(method, path, call);
    return (response.status === 204 ? undefined : await response.json().catch(unreachable)) as Result;
  }

  async function socket(name: RouteName, call: Call = {}): Promise<Socket> {
    const address = (query: Call["query"]): string =>
      locate(ENDPOINTS[name][1], { ...call, query }).replace(/^http/, "ws");
    if (options.openSocket) {
      // A refused upgrade does not say why. This call does, as fetching a ticket would.
      await json(...ENDPOINTS.meta);
      return options.openSocket(address(call.query), bearer);
    }
    const { ticket } = await json<{ ticket: string }>(...ENDPOINTS.ticket);
    const { WebSocket } = globalThis as unknown as { WebSocket: new (url: string) => Socket };
    return new WebSocket(address({ ...call.query, ticket }));
  }

  return { request, json, socket };
}
