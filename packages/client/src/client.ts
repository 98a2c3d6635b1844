import {
  ENDPOINTS,
  MAX_UPLOAD_BYTES,
  type ActionIntent,
  type ActionResult,
  type CreateSession,
  type DiffScope,
  type RelaunchRequest,
  type RouteName,
  type RouteQuery,
  type RouteResponse,
  type Session,
} from "@ccgram/protocol";
import { attachTerminal, type AttachedTerminal, type AttachListener } from "./attach.js";
import { backoffMs } from "./backoff.js";
import { ApiError, hasCode } from "./errors.js";
import { openStream, type Stream, type StreamListener } from "./stream.js";
import { createTransport, type Call, type ClientOptions } from "./transport.js";

type Answer<Name extends RouteName> = Promise<RouteResponse<Name>>;

export interface ActOptions {
  /** A UUID. Give your own to match `Message.actionId` early, or to try again later without typing twice. */
  id?: string;
  /** How long to go on trying while the server is unreachable or rate-limits. 30 s by default. */
  retryForMs?: number;
}

/** Calls reject with an `ApiError`. */
export interface Client {
  sessions(options?: { refresh?: boolean }): Answer<"sessions">;
  /** Also gives a session whose terminal is gone, as `dead`. */
  session(id: string): Answer<"session">;
  history(id: string, query?: RouteQuery<"history">): Answer<"history">;
  search(id: string, query: RouteQuery<"search">): Answer<"search">;
  /** Acts on the session as the caller last saw it. Retries keep the id, so nothing is typed twice. */
  act(
    session: Pick<Session, "id" | "bindingVersion">,
    intent: ActionIntent,
    options?: ActOptions,
  ): Promise<ActionResult>;
  receipt(actionId: string): Answer<"receipt">;
  /** Raw events. `followSessions` builds live state from them. */
  stream(listener: StreamListener): Stream;

  terminal(id: string, pane?: string): Answer<"terminal">;
  /** Where `host().backend.capabilities.attach` is true. */
  attach(id: string, pane: string, listener: AttachListener): Promise<AttachedTerminal>;
  commands(id: string): Answer<"commands">;

  create(options: CreateSession): Answer<"create">;
  relaunch(id: string, options: Omit<RelaunchRequest, "id"> & { id?: string }): Answer<"relaunch">;
  keepShell(id: string): Promise<void>;
  conversations(query?: RouteQuery<"conversations">): Answer<"conversations">;
  folders(path?: string): Answer<"folders">;
  projects(q: string): Answer<"projects">;
  repository(directory: string, title?: string): Answer<"repository">;
  workspaces(): Answer<"workspaces">;

  changes(id: string, scope?: DiffScope): Answer<"changes">;
  patch(id: string, revision: string, path: string): Answer<"patch">;
  files(id: string, query?: RouteQuery<"files">): Answer<"files">;
  file(id: string, path: string): Promise<Blob>;
  upload(content: Blob, name: string): Answer<"upload">;
  download(uploadId: string): Promise<Blob>;

  meta(): Answer<"meta">;
  host(): Answer<"host">;
  pair(code: string, name: string): Answer<"pair">;
  signIn(initData: string): Answer<"signIn">;
  devices(): Answer<"devices">;
  revoke(deviceId: string): Promise<void>;
  /** Calls one of the host's `ownerRoutes`. Only the local socket serves them. */
  owner(name: string, body?: object): Promise<unknown>;
}

const RETRY_FOR_MS = 30_000;
const TRANSFER_TIMEOUT_MS = 600_000;
const LAUNCH_TIMEOUT_MS = 120_000;

async function retrying<Result>(attempt: () => Promise<Result>, forMs: number): Promise<Result> {
  const deadline = Date.now() + forMs;
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasCode(error, "unreachable") && !hasCode(error, "rate_limited")) throw error;
      const waitMs = Number(error.details.retryAfterMs ?? backoffMs(failures));
      if (Date.now() + waitMs > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}

/** A header holds bytes, so a name in any script goes as its UTF-8. */
const asHeader = (text: string): string => String.fromCharCode(...new TextEncoder().encode(text));

export function createClient(options: ClientOptions): Client {
  const transport = createTransport(options);
  const call = <Name extends RouteName>(name: Name, details?: Call): Answer<Name> =>
    transport.json(ENDPOINTS[name][0], ENDPOINTS[name][1], details);
  const bytes = async (name: RouteName, details: Call): Promise<Blob> =>
    (
      await transport.request("GET", ENDPOINTS[name][1], { ...details, timeoutMs: TRANSFER_TIMEOUT_MS })
    ).blob();

  return {
    sessions: ({ refresh } = {}) => call("sessions", { query: { refresh: refresh?.toString() } }),
    session: (id) => call("session", { id, query: { gone: "true" } }),
    history: (id, query) => call("history", { id, query }),
    search: (id, query) => call("search", { id, query }),
    act(session, intent, { id = crypto.randomUUID(), retryForMs = RETRY_FOR_MS } = {}) {
      const body = { id, bindingVersion: session.bindingVersion, ...intent };
      return retrying(() => call("act", { id: session.id, body }), retryForMs);
    },
    receipt: (id) => call("receipt", { id }),
    stream: (listener) => openStream(transport, listener),
    terminal: (id, pane) => call("terminal", { id, query: { pane } }),
    attach: (id, pane, listener) => attachTerminal(transport, id, pane, listener),
    commands: (id) => call("commands", { id }),
    create: (body) => call("create", { body, timeoutMs: LAUNCH_TIMEOUT_MS }),
    relaunch(id, launch) {
      const body = { ...launch, id: launch.id ?? crypto.randomUUID() };
      return retrying(() => call("relaunch", { id, body, timeoutMs: LAUNCH_TIMEOUT_MS }), RETRY_FOR_MS);
    },
    keepShell: (id) => call("keepShell", { id }),
    conversations: (query) => call("conversations", { query }),
    folders: (path) => call("folders", { query: { path } }),
    projects: (q) => call("projects", { query: { q } }),
    repository: (directory, title) => call("repository", { query: { directory, title } }),
    workspaces: () => call("workspaces"),
    changes: (id, scope) => call("changes", { id, query: { scope } }),
    patch: (id, revision, path) => call("patch", { id, query: { revision, path } }),
    files: (id, query) => call("files", { id, query }),
    file: (id, path) => bytes("file", { id, query: { path } }),
    async upload(body, name) {
      // The server refuses before it has read the body, which a browser reports as a network failure.
      if (body.size > MAX_UPLOAD_BYTES)
        throw new ApiError("invalid_request", "An upload may be at most 20 MiB.");
      return call("upload", {
        body,
        headers: { "Content-Type": body.type || "application/octet-stream", "X-Filename": asHeader(name) },
        timeoutMs: TRANSFER_TIMEOUT_MS,
      });
    },
    download: (id) => bytes("download", { id }),
    meta: () => call("meta"),
    host: () => call("host"),
    pair: (code, name) => call("pair", { body: { code, name } }),
    signIn: (initData) => call("signIn", { body: { initData } }),
    devices: () => call("devices"),
    revoke: (id) => call("revoke", { id }),
    owner: (name, body = {}) => transport.json("POST", "/v1/owner/:id", { id: name, body }),
  };
}
