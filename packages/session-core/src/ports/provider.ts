import type { Command, PastConversation } from "@ccgram/protocol";
import type { HookSupport } from "./hooks.js";
import type { InputPolicy } from "./input.js";
import type { LocateContext, Located } from "./locate.js";
import type { Screen } from "./multiplexer.js";
import type { ScreenReading, DialogEvidence } from "./screen.js";
import type { ShellSupport } from "./shell.js";
import type { TranscriptFormat } from "./transcript.js";

export interface LaunchOptions {
  yolo: boolean;
  from: { type: "fresh" } | { type: "continue" } | { type: "resume"; conversationId: string };
}

export interface PastQuery {
  /** Left out: of every folder. */
  directory?: string;
  limit: number;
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
