import type { Conversation } from "../ports/index.js";
import type { FeedContent } from "../sessions.js";
import type { FileMark } from "../transcripts/file.js";
import type { Position } from "../transcripts/records.js";

/** A stretch of one transcript. */
export interface Segment {
  type: "conversation";
  provider: string;
  conversation: Conversation;
  start: Position;
  /** Messages older than this were there before the session took the conversation up. */
  sinceMs: number;
  /** Null while the session may still add to it. */
  end: number | null;
  generation: number;
  /** The file as last seen; null until it exists. */
  mark: FileMark | null;
  /** `first` and `rewritten` are not announced. */
  cause: "first" | "new" | "resumed" | "rewritten";
  /** The file was rewritten, so these offsets mean nothing any more. */
  obsolete: boolean;
}

/** Something that has no transcript. */
export interface Note {
  type: "note";
  content: FeedContent;
  /** It comes after this much of the segment before it. */
  after: number;
}

export type JournalEntry = Segment | Note;

export interface Journaled<Entry extends JournalEntry = JournalEntry> {
  seq: number;
  atMs: number;
  entry: Entry;
}
