import { ProtocolError, type History, type SearchResults } from "@ccgram/protocol";
import { asProtocolError } from "./failures.js";
import { findAgent } from "./find-provider.js";
import type { Sessions } from "./sessions.js";
import type { Services } from "./tracking/services.js";
import type { Tracker } from "./tracking/tracker.js";
import { withFile } from "./transcripts/file.js";
import { readPage, searchPage, type Page, type Transcript } from "./transcripts/history.js";

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 200;

type Query<Name extends "history" | "search"> = NonNullable<Parameters<Sessions[Name]>[1]>;

function limitOf(limit: number = DEFAULT_LIMIT): number {
  if (Number.isInteger(limit) && limit >= 1 && limit <= MAX_LIMIT) return limit;
  throw new ProtocolError("invalid_request", `limit must be an integer from 1 to ${MAX_LIMIT}.`);
}

/** Null when the session has no transcript. */
async function readBound(
  tracker: Tracker,
  services: Services,
  read: (transcript: Transcript) => Promise<Page>,
): Promise<Omit<History, "historyLimit"> | null> {
  await tracker.follower.sync();
  const segment = tracker.boundSegment;
  const provider = findAgent(services.providers, segment?.provider);
  if (!segment || !provider) return null;
  const source = services.deliveries.sourceFor(tracker.id, segment);
  const page = await withFile(segment.conversation.path, (file) =>
    read({ file, format: provider.transcript, source }),
  ).catch((error: unknown) => {
    throw asProtocolError(error);
  });
  if (!page) throw new ProtocolError("backend_unavailable", "The transcript has been removed.");
  return { conversation: segment.conversation.id, ...page, historyGeneration: segment.generation };
}

export async function readHistory(
  tracker: Tracker,
  services: Services,
  query: Query<"history">,
): Promise<History> {
  const limit = limitOf(query.limit);
  if (query.conversation !== undefined && query.conversation !== tracker.boundSegment?.conversation.id) {
    throw new ProtocolError("not_found", "That is not this session's conversation.");
  }
  const page = await readBound(tracker, services, (transcript) => readPage(transcript, limit, query.before));
  if (page) return { ...page, historyLimit: "full" };
  if (query.before !== undefined)
    throw new ProtocolError("invalid_request", "This session has no history for the cursor to name.");
  return {
    conversation: null,
    messages: [],
    prevCursor: null,
    historyLimit: "scrollback",
    historyGeneration: 0,
  };
}

export async function searchHistory(
  tracker: Tracker,
  services: Services,
  query: Query<"search">,
): Promise<SearchResults> {
  const limit = limitOf(query.limit);
  if (query.text.trim() === "") throw new ProtocolError("invalid_request", "Give some text to search for.");
  const page = await readBound(tracker, services, (transcript) =>
    searchPage(transcript, query.text, limit, query.before),
  );
  return { matches: page?.messages ?? [], prevCursor: page?.prevCursor ?? null };
}
