import type { ToolPart } from "@ccgram/protocol";
import type { FeedItem } from "@ccgram/session-core";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { failedWith } from "../bot-api/errors.js";
import type { ToolMode } from "../options.js";
import { placeKey, type Place } from "../place.js";
import { lines, type Formatted } from "../text/index.js";
import { toolDetail, toolLine, withResult } from "./render-item.js";

interface ToolLines {
  /** Waits only for a new message that is kept, so that it stays in order. Edits never hold up a reply. */
  show(place: Place, mode: ToolMode, items: readonly FeedItem[]): Promise<void>;
  /** Something else was posted, or the turn is over: the next call begins a new message. */
  endRun(place: Place): void;
  /** Deletes the rolling messages that an earlier run left behind. */
  tidy(): void;
}

interface Sheet {
  mode: ToolMode;
  rows: { tool: ToolPart; repeats: number }[];
  messageId: number | null;
  shown: string;
}

const MAX_ROWS = 9;
/** Calls that are over sooner never get a rolling message. */
const ROLL_DELAY_MS = 700;
/** Messages whose calls may still get a result. */
const MAX_SHEETS = 20;
const REMOVE_AGAIN_MS = 15_000;

const draw = ({ mode, rows }: Sheet): Formatted =>
  lines(
    ...rows.map(({ tool, repeats }) => (mode === "verbose" ? toolDetail(tool) : toolLine(tool, repeats))),
  );

export function createToolLines(bot: Bot): ToolLines {
  const rolling = bot.memory.slot("delivery.rolling", z.number());
  const topics = new Map<string, { sheets: Sheet[]; open: Sheet | null }>();

  function stateOf(place: Place): { sheets: Sheet[]; open: Sheet | null } {
    const state = topics.get(placeKey(place)) ?? { sheets: [], open: null };
    topics.set(placeKey(place), state);
    return state;
  }

  async function removeRolling(place: Place, messageId: number, triesLeft = 4): Promise<void> {
    const key = String(messageId);
    if ((await bot.chat.remove(place, messageId)) || triesLeft === 0) rolling.delete(place, key);
    else
      bot.tasks.after(REMOVE_AGAIN_MS, "removing tool calls", () =>
        removeRolling(place, messageId, triesLeft - 1),
      );
  }

  const redraw = bot.tasks.worker("showing tool calls", async (place) => {
    const state = stateOf(place);
    const isDue = (sheet: Sheet): boolean =>
      state.sheets.includes(sheet) &&
      (sheet.messageId !== null || sheet.mode === "ephemeral") &&
      draw(sheet).text !== sheet.shown;
    for (const sheet of state.sheets.filter(isDue)) {
      await bot.chat.turn(place, { priority: "tool" }, async (writer) => {
        if (!isDue(sheet)) return;
        const text = draw(sheet);
        if (sheet.messageId === null) {
          sheet.messageId = await writer.send(text);
          rolling.set(place, sheet.messageId, String(sheet.messageId));
          if (state.open !== sheet) await removeRolling(place, sheet.messageId);
        } else {
          await writer.edit(sheet.messageId, text);
        }
        sheet.shown = text.text;
      });
    }
  });

  function endRun(place: Place): void {
    const state = stateOf(place);
    const { open } = state;
    state.open = null;
    if (open?.mode !== "ephemeral") return;
    state.sheets = state.sheets.filter((sheet) => sheet !== open);
    const { messageId } = open;
    if (messageId !== null) bot.tasks.run("removing tool calls", () => removeRolling(place, messageId));
  }

  function add(place: Place, mode: ToolMode, call: ToolPart): void {
    const state = stateOf(place);
    const tool = { ...call, input: null };
    const last = state.open?.mode === mode && mode !== "verbose" ? state.open.rows.at(-1) : undefined;
    if (last?.tool.name === tool.name && last.tool.title === tool.title) {
      Object.assign(last, { tool, repeats: last.repeats + 1 });
    } else if (state.open && last && (mode === "ephemeral" || state.open.rows.length < MAX_ROWS)) {
      state.open.rows = [...state.open.rows, { tool, repeats: 1 }].slice(-MAX_ROWS);
    } else {
      endRun(place);
      state.open = { mode, rows: [{ tool, repeats: 1 }], messageId: null, shown: "" };
      state.sheets = [...state.sheets, state.open].slice(-MAX_SHEETS);
    }
  }

  return {
    endRun,
    async show(place, mode, items) {
      const state = stateOf(place);
      for (const item of items) {
        const id =
          item.type === "tool" ? item.tool.toolCallId : item.type === "tool_result" ? item.toolCallId : null;
        const row = state.sheets.flatMap((sheet) => sheet.rows).find(({ tool }) => tool.toolCallId === id);
        if (item.type === "tool" && !row) add(place, mode, item.tool);
        if (item.type === "tool_result" && row) row.tool = withResult(row.tool, item);
      }
      for (const sheet of state.sheets.filter(
        (each) => each.mode !== "ephemeral" && each.messageId === null,
      )) {
        const text = draw(sheet);
        try {
          sheet.messageId = await bot.chat.send(place, text, { priority: "reply" });
          sheet.shown = text.text;
        } catch (error) {
          if (!failedWith(error, "refused")) throw error;
          // Tried again and again, it would hold up every reply behind it.
          state.sheets = state.sheets.filter((each) => each !== sheet);
          if (state.open === sheet) state.open = null;
        }
      }
      redraw.pokeIn(place, ROLL_DELAY_MS);
    },
    tidy() {
      for (const { place, value } of rolling.all())
        bot.tasks.run("removing tool calls", () => removeRolling(place, value));
    },
  };
}
