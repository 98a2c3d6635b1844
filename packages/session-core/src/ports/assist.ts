/** Each method rejects with a message that is fit for the user and holds no key. */
export interface Assist {
  /** Null when it is not configured. */
  readonly transcribe:
    ((audio: { bytes: Uint8Array; fileName: string; mime: string }) => Promise<string>) | null;
  readonly speak: ((text: string) => Promise<{ bytes: Uint8Array; fileName: string }>) | null;
  readonly suggestCommand: ((request: CommandRequest) => Promise<CommandSuggestion>) | null;
}

export interface CommandRequest {
  /** What the user wants, in plain words. */
  wish: string;
  shell: string;
  cwd: string;
  recentOutput: string;
}

export interface CommandSuggestion {
  command: string;
  explanation: string;
  dangerous: boolean;
}
