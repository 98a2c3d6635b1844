import type {
  Action,
  ActionResult,
  BackendWorkspace,
  Changes,
  Command,
  CreateSession,
  DiffScope,
  ErrorInfo,
  FolderListing,
  History,
  HostInfo,
  NoticeLevel,
  PastConversation,
  Patch,
  RelaunchRequest,
  Repository,
  SearchResults,
  Session,
  SessionEvent,
  SessionFiles,
  Terminal,
  ToolPart,
} from "@ccgram/protocol";
import type { ShellRun, ToolResultEntry, TurnOutcome, Viewer, ViewerListener } from "./ports/index.js";

/** `session.updated` holds the whole session, except for the `{bindingVersion, lastActivity}` patch. */
export type CoreEvent = SessionEvent | { type: "feed.grew"; sessionId: string };

/** A repeated action id gives the same receipt and types nothing. */
export type ActionReceipt =
  /** Nothing was typed. Trying again needs a new id. */
  | { type: "refused"; error: ErrorInfo }
  /** `rejected` typed nothing either; `unknown` may have. */
  | { type: "result"; result: ActionResult };

export interface ActOptions {
  /** The path behind each of `data.files`, or null for one that does not exist. */
  attachments?: readonly (string | null)[];
}

/** An exact, durable place in a session's feed. Opaque, and safe to store. */
export type FeedCursor = string;

export type FeedContent =
  /** `actionId` names the `message.send` that a user's text came from. `final` text ends its turn. */
  | { type: "text"; role: "user" | "agent"; text: string; actionId: string | null; final: boolean }
  | { type: "thinking"; text: string }
  | { type: "notice"; level: NoticeLevel; text: string }
  | { type: "tool"; tool: ToolPart }
  | ToolResultEntry
  | { type: "turn_end"; outcome: TurnOutcome }
  | ({ type: "shell"; actionId: string | null } & ShellRun)
  /** Another conversation takes over, as after `/clear`. */
  | { type: "conversation"; provider: string; resumed: boolean }
  /** Comes once, after the last output. */
  | { type: "ended"; what: "agent" | "terminal" };

export type FeedItem = FeedContent & {
  /** The place just after this item. */
  cursor: FeedCursor;
  time: string | null;
};

export interface FeedPage {
  items: FeedItem[];
  /** After the last item and whatever was skipped behind it. */
  cursor: FeedCursor;
  /** False: read on at once, even if `items` is empty. True: wait for `feed.grew`. */
  atEnd: boolean;
}

export type FeedStart =
  /** All of a conversation that began under ccgram's eyes; the latest reply of one that was under way. */
  | "start"
  | "latest-reply"
  | "end"
  /** A byte offset in the bound transcript, for importing another program's watermark. */
  | { path: string; offset: number };

export interface Backlog {
  /** Texts, tool calls and notices. Counting stops at 1,000 items or 8 MiB, and then `exact` is false. */
  items: number;
  exact: boolean;
  oldestTime: string | null;
}

export interface StartSession extends CreateSession {
  /** Defaults to the folder's name. */
  title?: string;
}

export interface Relaunch {
  /** A UUID. Repeating it launches nothing more. */
  id: string;
  from: RelaunchRequest["from"];
  /** Default to the agent and folder that the session last had. */
  provider?: string;
  directory?: string;
}

/** Paths are relative to the session's folder. */
export type FileListing = SessionFiles;
export type FileEntry = FileListing["entries"][number];

/** Folders, files and changes. Secrets, and anything outside a session's folder, are refused with the reason. */
export interface Workspace {
  /** Expands `~`. Without a path: the first project root. */
  folders(path?: string): Promise<FolderListing>;
  /** Folders for a path, or checkouts under the roots: by exact name, else by prefix, else by substring. */
  findProjects(query: string): Promise<string[]>;
  /** Null outside a repository. `title` shapes the suggested branch. */
  repository(directory: string, title?: string): Promise<Repository | null>;
  listFiles(sessionId: string, folder?: string): Promise<FileListing>;
  /** By exact path, glob or substring. */
  findFiles(sessionId: string, query: string): Promise<FileListing>;
  readFile(sessionId: string, path: string): Promise<{ name: string; bytes: Uint8Array }>;
  /** Saves under a safe name, out of the user's commits. Gives the path relative to the session's folder. */
  saveFile(sessionId: string, name: string, bytes: Uint8Array): Promise<string>;
  changes(sessionId: string, scope: DiffScope): Promise<Changes>;
  patch(sessionId: string, revision: string, path: string): Promise<Patch>;
}

/** All that an adapter sees. Expected failures reject with a `ProtocolError`. */
export interface Sessions {
  readonly workspace: Workspace;
  host(): Promise<HostInfo>;
  /** Live sessions. With `refresh` it lists afresh, and rejects if the backend cannot be reached. */
  list(options?: { refresh?: boolean }): Promise<Session[]>;
  /** Also gives a session whose terminal is gone, as `dead`, and one that cannot be reached, as `unknown`. */
  get(sessionId: string): Promise<Session | null>;
  /** Listeners are called in order. One that throws or rejects is logged and loses no later event. */
  subscribe(listener: (event: CoreEvent) => void | Promise<void>): () => void;
  /** The one door for input. A prompt that must wait is refused as `session_busy`; see `Session.hold`. */
  act(sessionId: string, action: Action, options?: ActOptions): Promise<ActionReceipt>;
  /** What became of an earlier action, and whether the transcript has shown that the agent took it. */
  receipt(actionId: string): Promise<(ActionReceipt & { accepted: boolean }) | null>;

  history(
    sessionId: string,
    query?: { limit?: number; before?: string; conversation?: string },
  ): Promise<History>;
  search(sessionId: string, query: { text: string; limit?: number; before?: string }): Promise<SearchResults>;
  /**
   * The feed is everything that a session showed, in order, across its conversations, its shell output and
   * its death. It is read from the transcripts, so a reader that is far behind costs no memory.
   */
  openFeed(sessionId: string, from: FeedStart): Promise<FeedCursor>;
  readFeed(sessionId: string, cursor: FeedCursor, maxItems?: number): Promise<FeedPage>;
  backlog(sessionId: string, cursor: FeedCursor): Promise<Backlog>;

  terminal(sessionId: string, pane?: string): Promise<Terminal>;
  /** Where the backend can attach. What the viewer writes takes the same lock as actions. */
  attach(sessionId: string, pane: string, listener: ViewerListener): Promise<Viewer>;
  commands(sessionId: string): Promise<Command[]>;
  /** Whether a person typed in this session's terminal within the last minute. */
  isAtDesk(sessionId: string): Promise<boolean>;

  /** Resolves once the terminal exists. The agent may still be starting: see `Session.hold`. */
  create(options: StartSession): Promise<Session>;
  /**
   * Starts an agent again in a session whose agent has exited (in the same shell) or whose terminal is gone
   * (in a new one). The session keeps its id, and its feed goes on.
   */
  relaunch(sessionId: string, options: Relaunch): Promise<Session>;
  /** Turns the shell that an agent left behind into a plain shell session: clears `formerAgent`. */
  keepShell(sessionId: string): Promise<void>;
  pastConversations(query?: {
    provider?: string;
    directory?: string;
    limit?: number;
  }): Promise<PastConversation[]>;
  backendWorkspaces(): Promise<BackendWorkspace[]>;
  /** The live session that the original ccgram knew by this window id. */
  findLegacy(windowId: string): Promise<Session | null>;
}
