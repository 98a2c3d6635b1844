import * as z from "zod";
import { Action, ActionResult } from "./action.js";
import { Device, Pairing, PairRequest, SignIn, SignInRequest, Ticket } from "./devices.js";
import type { RouteName } from "./endpoints.js";
import { ErrorInfo } from "./errors.js";
import { BackendWorkspace, CreateSession, HostInfo, PastConversation } from "./launch.js";
import { History, SearchResults } from "./message.js";
import { Meta } from "./meta.js";
import { Command, Session, Terminal } from "./session.js";
import { Upload } from "./uploads.js";
import { clientText } from "./values.js";
import { Changes, DiffScope, FolderListing, Patch, Repository } from "./workspace.js";

export const ErrorBody = z.object({ error: ErrorInfo });

export const Receipt = z.object({
  result: ActionResult.describe("A refusal appears as `rejected`."),
  accepted: z.boolean().describe("The transcript has shown that the agent took the prompt."),
});
export type Receipt = z.infer<typeof Receipt>;

export const RelaunchRequest = z.object({
  id: z.guid().describe("Repeating it launches nothing more."),
  from: z.discriminatedUnion("type", [
    z.object({ type: z.literal("fresh") }),
    z.object({ type: z.literal("continue") }),
    z.object({ type: z.literal("resume"), conversationId: clientText(200) }),
  ]),
  provider: z.string().optional(),
  directory: clientText(4096).optional(),
});
export type RelaunchRequest = z.infer<typeof RelaunchRequest>;

export const SessionFiles = z.object({
  entries: z.array(z.object({ path: z.string(), type: z.enum(["file", "folder"]), size: z.int().min(0) })),
  truncated: z.boolean(),
});
export type SessionFiles = z.infer<typeof SessionFiles>;

export interface Route {
  summary: string;
  /** Of a success. 101 is a WebSocket. */
  status: 101 | 200 | 201 | 204;
  query?: z.ZodObject;
  body?: z.ZodType | "bytes";
  response?: z.ZodType | "bytes";
  /** Needs no token. */
  open?: true;
  /** Counts toward a device's limit on writes. */
  limited?: true;
}

const path = clientText(4096);
const words = clientText(1024);
const cursor = z.string().optional();
const pane = z.string().optional();
const ticket = z.string().optional();
const flag = z.enum(["true", "false"]).optional();
const limit = z.coerce.number().int().min(1).max(200).optional();

/** What every route takes and gives: the source of the server's validation, the client's types and OpenAPI. */
export const ROUTES = {
  meta: { summary: "The protocol version and what this server offers", status: 200, response: Meta },
  host: { summary: "The machine, its backend and its agents", status: 200, response: HostInfo },
  sessions: {
    summary: "Live sessions, listed afresh unless `refresh` is false",
    status: 200,
    query: z.object({ refresh: flag }),
    response: z.array(Session),
  },
  create: { summary: "Start a session", status: 201, body: CreateSession, response: Session, limited: true },
  session: {
    summary: "One session; with `gone`, also one whose terminal is gone",
    status: 200,
    query: z.object({ gone: flag }),
    response: Session,
  },
  history: {
    summary: "The newest messages before a cursor, oldest first",
    status: 200,
    query: z.object({ limit, before: cursor, conversation: z.string().optional() }),
    response: History,
  },
  search: {
    summary: "Messages that hold a text, newest first",
    status: 200,
    query: z.object({ q: words, limit, before: cursor }),
    response: SearchResults,
  },
  act: {
    summary: "Perform an action, at most once for its id",
    status: 200,
    body: Action,
    response: ActionResult,
    limited: true,
  },
  receipt: { summary: "What became of an action", status: 200, response: Receipt },
  terminal: { summary: "A pane's screen", status: 200, query: z.object({ pane }), response: Terminal },
  commands: { summary: "The agent's slash commands", status: 200, response: z.array(Command) },
  relaunch: {
    summary: "Start an agent again in a session whose agent or terminal has ended",
    status: 200,
    body: RelaunchRequest,
    response: Session,
    limited: true,
  },
  keepShell: { summary: "Keep the shell that an agent left behind", status: 204, limited: true },
  changes: {
    summary: "Files changed in the last turn or in the working tree",
    status: 200,
    query: z.object({ scope: DiffScope.optional() }),
    response: Changes,
  },
  patch: {
    summary: "The diff of one changed file",
    status: 200,
    query: z.object({ revision: words, path }),
    response: Patch,
  },
  files: {
    summary: "A folder of the session, or the files that match `q`",
    status: 200,
    query: z.object({ folder: path.optional(), q: words.optional() }),
    response: SessionFiles,
  },
  file: { summary: "A file of the session", status: 200, query: z.object({ path }), response: "bytes" },
  folders: {
    summary: "The folders in a folder",
    status: 200,
    query: z.object({ path: path.optional() }),
    response: FolderListing,
  },
  projects: {
    summary: "Folders that match a name or path",
    status: 200,
    query: z.object({ q: words }),
    response: z.array(z.string()),
  },
  repository: {
    summary: "The git repository of a folder, or null",
    status: 200,
    query: z.object({ directory: path, title: words.optional() }),
    response: Repository.nullable(),
  },
  conversations: {
    summary: "Past conversations that can be resumed",
    status: 200,
    query: z.object({ provider: words.optional(), directory: path.optional(), limit }),
    response: z.array(PastConversation),
  },
  workspaces: { summary: "The backend's workspaces", status: 200, response: z.array(BackendWorkspace) },
  upload: {
    summary: "Store a file for `message.send`; `X-Filename` names it",
    status: 201,
    body: "bytes",
    response: Upload,
    limited: true,
  },
  download: { summary: "The bytes of an upload", status: 200, response: "bytes" },
  pair: {
    summary: "Trade a code for a token",
    status: 201,
    body: PairRequest,
    response: Pairing,
    open: true,
  },
  signIn: {
    summary: "Trade a Mini App's `initData` for a token that expires",
    status: 201,
    body: SignInRequest,
    response: SignIn,
    open: true,
  },
  devices: { summary: "Devices, oldest first", status: 200, response: z.array(Device) },
  revoke: { summary: "Revoke a device", status: 204 },
  push: { summary: "Always refused: this server sends no push notifications", status: 204 },
  ticket: { summary: "A single-use ticket for a WebSocket", status: 201, response: Ticket },
  stream: {
    summary: "Events: `ClientFrame` in, `ServerFrame` out",
    status: 101,
    query: z.object({ ticket }),
  },
  attach: {
    summary: "An interactive terminal: `AttachInput` in, `AttachFrame` out",
    status: 101,
    query: z.object({ pane, ticket }),
  },
} as const satisfies Record<RouteName, Route>;

type Field<Name extends RouteName, Key extends string> =
  (typeof ROUTES)[Name] extends Record<Key, infer Schema extends z.ZodType> ? z.output<Schema> : undefined;

export type RouteQuery<Name extends RouteName> = Field<Name, "query">;
export type RouteBody<Name extends RouteName> = Field<Name, "body">;
export type RouteResponse<Name extends RouteName> = Field<Name, "response">;
