import type { Message, Part, SearchResults } from "@ccgram/protocol";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Fold } from "../controls/fold.js";
import { useLoad } from "../controls/loading.js";
import { Sheet } from "../controls/sheet.js";
import { Loading, Problem } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { ago } from "../text/format.js";
import { MessageView } from "./message.js";

const AUTHORS = { user: "You", agent: "Agent", system: "Notice" };

function textOf(part: Part): string {
  if (part.type === "tool") return [part.name, part.title, part.output?.text, part.diff?.text].join(" ");
  return typeof part.text === "string" ? part.text : "";
}

function Match({ message, query }: { message: Message; query: string }): JSX.Element {
  const text = message.parts.map(textOf).join(" ");
  const at = text.toLowerCase().indexOf(query.toLowerCase());
  const [start, end] = at < 0 ? [0, 0] : [at, at + query.length];
  const summary = (
    <span class="lines">
      <small>{[AUTHORS[message.role], message.time && ago(message.time)].filter(Boolean).join(" · ")}</small>
      <span class="excerpt">
        {start > 40 && "…"}
        {text.slice(Math.max(0, start - 40), start)}
        <mark>{text.slice(start, end)}</mark>
        {text.slice(end, end + 200)}
      </span>
    </span>
  );
  return (
    <Fold class="match" summary={summary}>
      <MessageView message={message} />
    </Fold>
  );
}

interface ResultsProps {
  sessionId: string;
  query: string;
  before?: string;
}

/** One page of matches, and then the next on request. */
function Results({ sessionId, query, before }: ResultsProps): JSX.Element {
  const { client } = useServices();
  const [wantsMore, setWantsMore] = useState(false);
  const load = (): Promise<SearchResults> => client.search(sessionId, { q: query, limit: 20, before });
  const { value, error } = useLoad(load, [], before ? 0 : 250);
  if (!value) return error ? <Problem text={error} /> : <Loading />;
  const { matches, prevCursor } = value;
  return (
    <>
      {matches.map((message) => (
        <Match key={message.id} message={message} query={query} />
      ))}
      {matches.length === 0 && !prevCursor && (
        <p class="hint">{before ? "No more matches." : "Nothing matches."}</p>
      )}
      {prevCursor &&
        (wantsMore || matches.length === 0 ? (
          <Results sessionId={sessionId} query={query} before={prevCursor} />
        ) : (
          <button class="more" onClick={() => setWantsMore(true)}>
            Search further back
          </button>
        ))}
    </>
  );
}

export function SearchSheet({
  sessionId,
  onClose,
}: {
  sessionId: string;
  onClose(this: void): void;
}): JSX.Element {
  const [text, setText] = useState("");
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const query = text.trim();
  return (
    <Sheet title="Search" onClose={onClose}>
      <input
        ref={box}
        type="search"
        aria-label="Search the conversation"
        placeholder="Search the whole conversation"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="rows tall">
        {query ? (
          <Results key={query} sessionId={sessionId} query={query} />
        ) : (
          <p class="hint">The newest matches come first.</p>
        )}
      </div>
    </Sheet>
  );
}
