import type { Command, Json, PastConversation, RequestBody, RequestOption, ToolPart } from "@ccgram/protocol";
import type { AgentState, NativeConversation, Screen } from "./multiplexer.js";
import type { AgentFacts, TranscriptFormat } from "./transcript.js";

export interface ProcessInfo {
  /** Null on a backend without pids. */
  pid: number | null;
  argv: readonly string[];
  /** Epoch milliseconds. */
  startedAtMs: number | null;
}

export interface Conversation {
  id: string;
  /** The transcript, which may not exist yet. */
  path: string;
}

export interface Dialog {
  /** `prompt` is anything that is not one of the other three; without options it gets a key pad. */
  kind: "permission" | "question" | "plan" | "prompt";
  /** Differs between dialogs, but survives a moved cursor, a ticked box and a resize. From the screen alone. */
  identity: string;
  /** The whole dialog as plain text. */
  text: string;
  question: string;
  /** Only real choices: the row that opens a text field is `freeText`. */
  options: RequestOption[];
  multiSelect: boolean;
  freeText: boolean;
  step: { index: number; count: number } | null;
  /** False for a mere guess, or a question that the agent does not wait for. */
  blocking: boolean;
  body: RequestBody | null;
  /** The call that it asks about, when the transcript or a hook has shown it. */
  tool: { toolCallId: string | null; name: string; input: unknown } | null;
}

export interface ScreenReading {
  /** Null when the screen is not recognised. */
  state: "idle" | "working" | null;
  /** The agent's own status line. */
  detail: string | null;
  dialog: Dialog | null;
  /** What stands in the input box: empty for a placeholder, null when no box is seen. */
  draft: string | null;
  facts: AgentFacts;
}

/** What a hook says. The core has already proved that it came from this pane's own agent. */
export interface HookReading {
  /** Left out by hooks that can name a conversation that has ended. */
  conversation?: Conversation;
  state?: AgentState;
  /** A dialog is about to open, for this call. Exactly one hook for each dialog may say so. */
  asks?: { name: string; input: unknown };
  facts?: AgentFacts;
}

/** What helps to show the whole command, diff or plan behind a dialog. */
export interface DialogEvidence {
  /** Calls in the transcript that have no result yet, oldest first. */
  runningTools: readonly ToolPart[];
  /** The latest calls whatever their status, oldest first. */
  recentTools: readonly ToolPart[];
  lastReply: string | null;
  asks: { name: string; input: unknown } | null;
}

export interface LocateContext {
  /** The agent's top process first, then its own children. */
  processes: readonly ProcessInfo[];
  cwd: string;
  title: string;
  /** One variable of the agent's own environment, where the system shows it. */
  variable(name: string): string | undefined;
  /** From the newest hook of this process. */
  hooked: Conversation | null;
  native: NativeConversation | null;
  /** What was proved earlier for this same process. */
  current: Conversation | null;
  /** Whether another pane has been proved to hold this conversation. */
  isClaimed(conversationId: string): boolean;
  /** Plain text. Costs a capture, so ask only when nothing else proves the binding. */
  screen(): Promise<string>;
  /** The screens of the other panes that run this agent. */
  rivalScreens(): Promise<string[]>;
}

export interface Located {
  /** Only on proof. */
  conversation: Conversation | null;
  /** From a signal that is right in every state: a pid file, a title, our extension. */
  state: AgentState | null;
  /** Set when the agent is conversing and no transcript could be proved to be its own. For the user. */
  unproved?: string;
  facts?: AgentFacts;
  /** Files or folders whose change is a cue to locate again. They need not exist. */
  watch?: readonly string[];
}

/** A fresh look at the pane. */
export interface View extends Omit<ScreenReading, "state"> {
  /** From the best signal there is. */
  state: AgentState | null;
  /** With SGR sequences where the backend has colour. */
  screen: Screen;
}

/**
 * The only way to a terminal. Before each write the core checks that the same process is in front. While a
 * prompt is sent it also checks that no dialog is open, and that `Enter` goes to no working agent whose
 * dialogs it would approve. (Where Enter does not approve, a prompt that already stands in the input box may be
 * finished under a dialog.) A failed check throws: let it pass.
 */
export interface Keyboard {
  readonly processes: readonly ProcessInfo[];
  readonly conversation: Conversation | null;
  /** The look that the core took just before handing over. */
  readonly first: View;
  look(): Promise<View>;
  /** Looks until `test` passes. Null after `timeoutMs`. */
  until(test: (view: View) => boolean, timeoutMs: number): Promise<View | null>;
  paste(text: string): Promise<void>;
  type(text: string): Promise<void>;
  /** `ccgram/1` key names. */
  press(...keys: string[]): Promise<void>;
}

export interface PromptKeyboard extends Keyboard {
  /** Call it before giving the agent a prompt by other means than keys, or a crash could send that twice. */
  handOver(): void;
  /** Whether the transcript already holds the prompt that is being sent. */
  isRecorded(): boolean;
}

export type InputOutcome =
  | { type: "done" }
  /** Nothing reached the agent and nothing is left typed. `retry`: it may work later. */
  | { type: "refused"; message: string; retry: boolean }
  | { type: "unconfirmed"; message: string };

export interface Prompt {
  /** Free of control characters other than LF and tab. */
  text: string;
  /** A leading `/` or `!` is text, not a command. */
  literal: boolean;
}

/** Options are named by label, since positions shift. */
export type Answer = { type: "options"; labels: string[] } | { type: "text"; text: string };

export interface InputPolicy {
  /** An Enter that lands on this agent's permission dialog approves it. */
  readonly enterApproves: boolean;
  /** Stops a running turn without quitting the agent. */
  readonly interruptKey: string;
  /** Another key, for a screen on which `interruptKey` means something else. */
  interruptKeyFor?(view: View): string | null;
  /** Why a prompt must wait, or null. Not asked while a blocking dialog is open. */
  hold(view: View, processes: readonly ProcessInfo[]): "working" | "draft" | "starting" | null;
  /** The words that the transcript will hold, where a command only wraps them. */
  recordedText?(prompt: Prompt): string;
  submit(prompt: Prompt, keyboard: PromptKeyboard): Promise<InputOutcome>;
  /** `done` only once the dialog has closed or moved on. */
  answer(dialog: Dialog, answer: Answer, keyboard: Keyboard): Promise<InputOutcome>;
}

export interface LaunchOptions {
  yolo: boolean;
  from: { type: "fresh" } | { type: "continue" } | { type: "resume"; conversationId: string };
}

export interface PastQuery {
  /** Left out: of every folder. */
  directory?: string;
  limit: number;
}

export interface HookStatus {
  /** The settings file, or the extension. */
  file: string;
  events: { name: string; installed: boolean }[];
  /** Entries of the original ccgram are there. `install` replaces them and keeps a backup. */
  hasOriginal?: boolean;
}

export interface HookSupport {
  /** Null for an event that says nothing. */
  read(payload: unknown): HookReading | null;
  /** `script` is the absolute path of the spool writer; see `hookCommand`. Idempotent. */
  install(script: string): Promise<HookStatus>;
  uninstall(): Promise<HookStatus>;
  status(script: string): Promise<HookStatus>;
}

export interface ShellRun {
  command: string;
  output: string;
  exitCode: number;
}

export interface ShellReading {
  /** Stored, and handed to the next reading. */
  state: Json;
  marked: boolean;
  /** A marked, empty prompt is the last thing on the screen. */
  atPrompt: boolean;
  finished: ShellRun[];
  running: { command: string; output: string } | null;
}

export interface ShellSupport {
  /** Adds the prompt marker, once. The core has checked that an interactive shell is in front. */
  setUp(keyboard: Keyboard): Promise<InputOutcome>;
  /** The core has checked `atPrompt`. */
  run(command: string, keyboard: Keyboard): Promise<InputOutcome>;
  /** `text` is plain, with scrollback. With a null state, what has already finished is not reported. */
  read(text: string, state: Json): ShellReading;
}

interface ProviderBase {
  readonly name: string;
  readonly label: string;
  /** Short names for a typed start. */
  readonly aliases: readonly string[];
  readonly toolbar: readonly (readonly string[])[];
  /** Whether this is the program's interactive UI, and not a one-off, a server or a script. */
  matches(argv: readonly string[]): boolean;
  isInstalled(): Promise<boolean>;
}

export interface AgentProvider extends ProviderBase {
  readonly kind: "agent";
  /** The executable, where it is not called `name`. */
  readonly program?: string;
  readonly canYolo: boolean;
  readonly shortcuts: readonly string[];
  readonly transcript: TranscriptFormat;
  readonly input: InputPolicy;
  readonly hooks: HookSupport | null;
  /** Where each process of this agent leaves a file as it starts. A new one is a cue to look for it. */
  readonly arrivals?: { folder: string; pattern: RegExp };
  /** Whether a direct child is part of this same agent, as behind a launcher, and not a nested one. */
  isOwnChild?(argv: readonly string[]): boolean;
  isYolo(argv: readonly string[]): boolean;
  /** A command line for a POSIX shell or fish. */
  launch(options: LaunchOptions): Promise<string>;
  /** Runs at every look, so it must be cheap. */
  locate(context: LocateContext): Promise<Located>;
  /** Pure. `screen` holds SGR sequences where the backend has colour. */
  readScreen(screen: Screen, evidence: DialogEvidence): ScreenReading;
  commands(cwd: string): Promise<Command[]>;
  /** Newest first. */
  pastConversations(query: PastQuery): Promise<PastConversation[]>;
}

export interface ShellProvider extends ProviderBase {
  readonly kind: "shell";
  readonly shell: ShellSupport;
}

export type Provider = AgentProvider | ShellProvider;
