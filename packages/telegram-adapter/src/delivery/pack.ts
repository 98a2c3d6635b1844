import type { FeedCursor, FeedItem, Sessions } from "@ccgram/session-core";
import type { TurnSummary } from "../feature.js";
import type { ToolMode } from "../options.js";
import { fits, formatted, join, split, type Formatted } from "../text/index.js";
import { foldedTools, renderItem } from "./render-item.js";

interface TurnSoFar {
  /** The agent has done something that no sound has marked the end of. */
  open: boolean;
  edited: boolean;
  ranCommands?: boolean;
  /** Tool calls that were folded away since the last text. */
  folded: number;
}

export const NEW_TURN: TurnSoFar = { open: false, edited: false, folded: 0 };

interface PackRules {
  tools: ToolMode | "hidden";
  /** The chat has no budget to spare for tool lines. */
  short: boolean;
  hideThinking: boolean;
  /** What happened before this time is shown, but is no news. */
  newsSince: number;
  isOwnPrompt(actionId: string): boolean;
  isAtDesk(): Promise<boolean>;
}

/** The next stretch of a feed, and what to post for it. */
export interface Pack {
  items: FeedItem[];
  /** One message, none, or the parts of a single long item. */
  messages: Formatted[];
  sound: boolean;
  /** The tool calls after the last text, and the results of calls that may be on show. */
  liveTools: FeedItem[];
  /** The topic keeps its tool lines, but not while it is this far behind. */
  folds: boolean;
  turn: TurnSoFar;
  endedTurns: TurnSummary[];
  cursor: FeedCursor;
  atEnd: boolean;
}

const PAGE_ITEMS = 100;
/** Bounds a pack's memory where little of the feed is shown. */
const MAX_ITEMS = 500;
/** With more items than this waiting, tool lines fold even in the modes that keep them. */
const BEHIND_ITEMS = 20;

const isTool = (item: FeedItem): boolean => item.type === "tool" || item.type === "tool_result";

function turnAfter(turn: TurnSoFar, item: FeedItem): TurnSoFar {
  if (item.type === "turn_end" || item.type === "conversation" || item.type === "ended") return NEW_TURN;
  if (item.type === "tool")
    return {
      ...turn,
      open: true,
      edited: turn.edited || ["edit", "delete", "move"].includes(item.tool.kind),
      ranCommands: turn.ranCommands || ["execute", "other"].includes(item.tool.kind),
    };
  if (item.type === "text" && item.role === "agent") return { ...turn, open: !item.final };
  return item.type === "notice" && item.level === "error" ? { ...turn, open: false } : turn;
}

async function makesSound(item: FeedItem, turn: TurnSoFar, rules: PackRules): Promise<boolean> {
  if (item.time !== null && Date.parse(item.time) < rules.newsSince) return false;
  if (item.type === "notice") return item.level === "error";
  if (item.type === "turn_end" && turn.open && item.outcome === "failed") return true;
  const endsTurn =
    item.type === "turn_end"
      ? turn.open && item.outcome === "completed"
      : item.type === "text" && item.role === "agent" && item.final;
  return endsTurn && !(await rules.isAtDesk());
}

async function blockOf(item: FeedItem, rules: PackRules): Promise<Formatted | null> {
  if (item.type === "thinking" && rules.hideThinking) return null;
  if (item.type === "text" && item.actionId !== null && rules.isOwnPrompt(item.actionId)) return null;
  return renderItem(item);
}

/** Reads on from `cursor` and takes what fits in one message. An `ended` item is a pack of its own. */
export async function nextPack(
  sessions: Sessions,
  sessionId: string,
  cursor: FeedCursor,
  turn: TurnSoFar,
  rules: PackRules,
): Promise<Pack> {
  const keepsTools = rules.tools === "batched" || rules.tools === "verbose";
  const pack: Pack = {
    items: [],
    messages: [],
    sound: false,
    liveTools: [],
    folds: keepsTools && rules.short,
    turn,
    endedTurns: [],
    cursor,
    atEnd: false,
  };

  /** False if the item belongs to the next pack. */
  async function take(item: FeedItem): Promise<boolean> {
    const [message] = pack.messages;
    if (item.type === "ended") return pack.items.length === 0;
    if (isTool(item)) {
      if (item.type === "tool" && keepsTools && !pack.folds && message) return false;
      if (item.type === "tool" && pack.folds) pack.turn = { ...pack.turn, folded: pack.turn.folded + 1 };
      if (rules.tools !== "hidden") pack.liveTools.push(item);
      return true;
    }
    const sound = await makesSound(item, pack.turn, rules);
    let block = await blockOf(item, rules);
    // A turn that ends on no text still needs a message to carry its sound.
    if (item.type === "turn_end" && sound && (!message || item.outcome === "failed")) {
      block = formatted(item.outcome === "failed" ? "❌ The turn failed" : "✓ Done");
    }
    if (block) {
      if (keepsTools && !pack.folds && pack.liveTools.some(({ type }) => type === "tool")) return false;
      const joined = join([message, pack.turn.folded > 0 && foldedTools(pack.turn.folded), block], "\n\n");
      if (fits(joined)) pack.messages = [joined];
      // Alone, so that its parts are the same after a restart.
      else if (pack.items.length === 0) pack.messages = split(joined);
      else return false;
      pack.turn = { ...pack.turn, folded: 0 };
      pack.liveTools = pack.liveTools.filter(({ type }) => type === "tool_result");
    }
    pack.sound ||= sound;
    if (item.type === "turn_end") {
      const { edited, ranCommands } = pack.turn;
      pack.endedTurns.push({ outcome: item.outcome, edited, ranCommands });
    }
    return true;
  }

  while (!pack.atEnd && pack.items.length < MAX_ITEMS) {
    const page = await sessions.readFeed(sessionId, pack.cursor, PAGE_ITEMS);
    if (pack.items.length === 0) pack.folds ||= keepsTools && page.items.length > BEHIND_ITEMS;
    for (const item of page.items) {
      if (!(await take(item))) return pack;
      pack.items.push(item);
      pack.turn = turnAfter(pack.turn, item);
      pack.cursor = item.cursor;
      if (item.type === "ended" || pack.messages.length > 1) return pack;
    }
    pack.cursor = page.cursor;
    pack.atEnd = page.atEnd;
  }
  return pack;
}
