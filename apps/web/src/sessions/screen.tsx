import type { Session } from "@ccgram/protocol";
import { ChevronLeft, CloudOff, Ellipsis, FileDiff, MessageSquare, Search, SquareTerminal } from "lucide";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { ChangesView } from "../changes/changes.js";
import { CommandLine } from "../composer/command-line.js";
import { Stranded } from "../composer/outgoing.js";
import { Icon, IconButton } from "../controls/icon.js";
import { useLoad } from "../controls/loading.js";
import { Empty, Loading, Problem } from "../controls/states.js";
import { Chat } from "../conversation/chat.js";
import { SearchSheet } from "../conversation/search.js";
import { useServices } from "../frame/context.js";
import { baseName } from "../text/format.js";
import { FolderContext } from "../text/path.js";
import { Details } from "./details.js";
import { Ended } from "./ended.js";
import { hasChat, standingOf } from "./labels.js";
import { ContextMeter } from "./marks.js";

const VIEWS = [
  { name: "chat", label: "Chat", icon: MessageSquare },
  { name: "changes", label: "Changes", icon: FileDiff },
  { name: "terminal", label: "Terminal", icon: SquareTerminal },
];

/** A session that is not in the live list is asked for: it may be new, or its terminal may be gone. */
function useSession(id: string): { session: Session | undefined; error: string | undefined } {
  const { client, live } = useServices();
  const listed = live.sessions.find((session) => session.id === id);
  const isMissing = live.loaded && !listed;
  const { value, error } = useLoad(
    async () => (isMissing ? client.session(id) : undefined),
    [isMissing, live.connection],
  );
  const latest = useRef<Session | undefined>(undefined);
  latest.current = listed ?? value ?? latest.current;
  return { session: latest.current, error };
}

function TerminalOnUse({ session }: { session: Session }): JSX.Element {
  const { value, error } = useLoad(() => import("../terminal/terminal.js"), []);
  if (value) return <value.TerminalView session={session} />;
  if (!error) return <Loading />;
  // A browser remembers a failed import until the page is loaded again.
  const reload = <button class="button" onClick={() => location.reload()} children="Reload" />;
  return <Empty icon={CloudOff} title="The terminal did not load" action={reload} />;
}

function Body({ session, view }: { session: Session; view: string }): JSX.Element {
  if (view === "chat") return <Chat session={session} />;
  if (view === "changes") return <ChangesView session={session} />;
  if (session.status.state === "dead") return <div class="empty" children={<Ended session={session} />} />;
  return (
    <>
      <TerminalOnUse session={session} />
      {session.shell && !session.formerAgent && <CommandLine session={session} />}
    </>
  );
}

export function SessionScreen({ id, view: wanted }: { id: string; view: string | undefined }): JSX.Element {
  const { router } = useServices();
  const { session, error } = useSession(id);
  const [sheet, setSheet] = useState<"details" | "search" | null>(null);
  const back = (
    <IconButton icon={ChevronLeft} label="Back to sessions" class="back" onClick={() => router.go({})} />
  );
  if (!session) {
    return (
      <>
        <header class="bar">{back}</header>
        {error ? (
          <Empty icon={CloudOff} title="This session cannot be opened" children={error} />
        ) : (
          <Loading />
        )}
        {error && <Stranded sessionId={id} />}
      </>
    );
  }
  const views = hasChat(session) ? VIEWS : VIEWS.slice(1).reverse();
  const view = (views.find(({ name }) => name === wanted) ?? views[0]!).name;
  const { tone, label } = standingOf(session);
  return (
    <FolderContext.Provider value={session.cwd}>
      <header class="bar">
        {back}
        <div class="lines">
          <h1 class="clip">{session.title}</h1>
          <span class="facts">
            <span class={`fact ${tone}`}>
              <i class={`dot ${tone}`} />
              {label}
            </span>
            <span class="clip">{session.gitBranch ?? baseName(session.cwd)}</span>
            <ContextMeter context={session.context} />
          </span>
        </div>
        {session.conversation && hasChat(session) && (
          <IconButton icon={Search} label="Search" onClick={() => setSheet("search")} />
        )}
        <IconButton icon={Ellipsis} label="Session menu" onClick={() => setSheet("details")} />
      </header>
      <nav class="tabs" aria-label="Views">
        {views.map(({ name, label, icon }) => (
          <button
            key={name}
            aria-current={name === view && "page"}
            onClick={() => router.go({ session: id, view: name })}
          >
            <Icon of={icon} /> {label}
            {name === "chat" && view !== "chat" && tone === "asking" && <i class="dot asking" />}
          </button>
        ))}
      </nav>
      <Problem text={session.warning} />
      {!hasChat(session) && <Stranded sessionId={id} />}
      <Body session={session} view={view} />
      {sheet === "details" && <Details session={session} onClose={() => setSheet(null)} />}
      {sheet === "search" && <SearchSheet sessionId={id} onClose={() => setSheet(null)} />}
    </FolderContext.Provider>
  );
}
