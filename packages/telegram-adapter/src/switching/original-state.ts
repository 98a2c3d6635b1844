import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, reasonOf } from "@ccgram/session-core/ports";
import * as z from "zod";
import type { TelegramAdapterOptions, TopicSettings } from "../options.js";
import { placeKey, type Place } from "../place.js";

export interface OriginalBinding extends Place {
  userId: number;
  windowId: string;
  name: string;
  /** The conversation that the original last followed in this window. */
  conversationId: string | null;
  /** How far it had delivered that conversation. */
  delivered: { path: string; offset: number } | null;
  /** Named by a Herdr tab or pane number, which says nothing about the agent that is there now. */
  legacyHerdr: boolean;
  settings: Partial<TopicSettings>;
}

export interface OriginalState {
  bindings: OriginalBinding[];
  favourites: NonNullable<TelegramAdapterOptions["imported"]>["favourites"];
}

const table = <Row extends z.ZodType>(row: Row): z.ZodDefault<z.ZodRecord<z.ZodString, Row>> =>
  z.record(z.string(), row).default({});
const paths = z.array(z.string()).default([]);

const State = z.object({
  chat_thread_bindings: table(z.string()),
  thread_bindings: table(table(z.string())),
  group_chat_ids: table(z.int()),
  private_topic_chats: z.array(z.int()).default([]),
  window_display_names: table(z.string()),
  window_states: table(
    z.object({
      session_id: z.string().nullish(),
      batch_mode: z.enum(["ephemeral", "batched", "verbose"]).optional().catch(undefined),
      tool_call_visibility: z.enum(["default", "shown", "hidden"]).optional().catch(undefined),
      legacy_herdr: z.boolean().nullish(),
    }),
  ),
  user_dir_favorites: table(z.object({ starred: paths, mru: paths })),
});

const Monitor = z.object({
  tracked_sessions: table(z.object({ file_path: z.string(), last_byte_offset: z.int().min(0).default(0) })),
  pending_skips: table(z.object({ snapshot_offset: z.int().min(0).default(0) })),
});

const SessionMap = table(z.object({ session_id: z.string().optional() }).catch({}));

async function readJson<Value>(file: string, schema: z.ZodType<Value>): Promise<Value | null> {
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(await readFile(file))));
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") return null;
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : reasonOf(cause);
    throw new Error(
      `The original ccgram's ${file} cannot be read (${reason}). Repair it, or move it away to go on without it.`,
      { cause },
    );
  }
}

type Row = Pick<OriginalBinding, "userId" | "chatId" | "threadId" | "windowId">;

/** Rows that name their chat come first, then the newest topics: the order in which they win. */
function rowsOf(state: z.infer<typeof State>): Row[] {
  const scoped = Object.entries(state.chat_thread_bindings).map(([key, windowId]) => {
    const [userId = NaN, chatId = NaN, threadId = NaN] = key.split(":").map(Number);
    return { userId, chatId, threadId, windowId };
  });
  const older = Object.entries(state.thread_bindings).flatMap(([user, threads]) =>
    Object.entries(threads).map(([thread, windowId]) => {
      const userId = Number(user);
      // A thread number without its chat could be anybody's topic.
      const privateChat = state.private_topic_chats.includes(userId) ? userId : NaN;
      const chatId = state.group_chat_ids[`${user}:${thread}`] ?? privateChat;
      return { userId, chatId, threadId: Number(thread), windowId };
    }),
  );
  const taken = new Set<string>();
  return [scoped, older].flatMap((rows) =>
    rows
      .filter(({ userId, chatId, threadId }) => [userId, chatId, threadId].every(Number.isSafeInteger))
      .sort((a, b) => b.threadId - a.threadId)
      .filter((row) => !taken.has(placeKey(row)) && taken.add(placeKey(row))),
  );
}

/** Null when the Python ccgram has left nothing in this folder. Its files are only read. */
export async function readOriginalState(directory: string): Promise<OriginalState | null> {
  const state = await readJson(join(directory, "state.json"), State);
  if (!state) return null;
  const monitor = (await readJson(join(directory, "monitor_state.json"), Monitor)) ?? Monitor.parse({});
  const hooked = Object.entries((await readJson(join(directory, "session_map.json"), SessionMap)) ?? {});

  /** Hooks go on writing the map while the original is stopped, so only an entry that it followed counts. */
  const followedIn = (windowId: string): string | undefined =>
    hooked.find(
      ([key, { session_id: id = "" }]) => key.endsWith(`:${windowId}`) && id in monitor.tracked_sessions,
    )?.[1].session_id;

  const bindings = rowsOf(state).map((row): OriginalBinding => {
    const window = state.window_states[row.windowId];
    const conversationId = window?.session_id || followedIn(row.windowId) || null;
    const tracked = monitor.tracked_sessions[conversationId ?? ""];
    // A Jump to live that was confirmed but not finished.
    const skipped = monitor.pending_skips[conversationId ?? ""]?.snapshot_offset ?? 0;
    return {
      ...row,
      name: state.window_display_names[row.windowId] ?? row.windowId,
      conversationId,
      delivered: tracked
        ? { path: tracked.file_path, offset: Math.max(tracked.last_byte_offset, skipped) }
        : null,
      legacyHerdr: window?.legacy_herdr ?? false,
      settings: {
        ...(window?.batch_mode && { toolMode: window.batch_mode }),
        ...(window?.tool_call_visibility && { toolCalls: window.tool_call_visibility }),
      },
    };
  });
  const favourites = Object.entries(state.user_dir_favorites).map(([user, { starred, mru }]) => ({
    userId: Number(user),
    starred,
    recent: mru,
  }));
  return { bindings, favourites };
}
