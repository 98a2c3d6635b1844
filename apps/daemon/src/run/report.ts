import type { HostInfo, Session } from "@ccgram/protocol";
import type { SessionDiagnostics } from "@ccgram/session-core";
import type { TelegramStatus } from "@ccgram/telegram-adapter";

/** What a running daemon tells `status`, `doctor` and `setup`. */
export interface DaemonReport {
  version: string;
  pid: number;
  host: HostInfo;
  sessions: Session[];
  /** Null without a bot token. */
  telegram: TelegramStatus | null;
  urls: readonly string[];
  diagnostics: SessionDiagnostics[];
}
