import type { Session } from "@ccgram/protocol";
import { CloudOff, Folder, GitBranch, Plus, Settings2, SquareTerminal } from "lucide";
import type { ComponentChildren, JSX } from "preact";
import { isUnsent, type Outgoing } from "../composer/outbox.js";
import { Fold } from "../controls/fold.js";
import { Icon, IconButton } from "../controls/icon.js";
import { Empty, Loading, Problem } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { addressOf } from "../frame/router.js";
import { useStore } from "../frame/store.js";
import { ago, baseName } from "../text/format.js";
import { agentLabel, standingOf, type Tone } from "./labels.js";
import { Avatar, ContextMeter } from "./marks.js";

const GROUPS: Record<Tone, string> = {
  asking: "Needs you",
  working: "Working",
  ready: "Ready",
  off: "Ended",
};

function Row({
  id,
  isCurrent,
  children,
}: {
  id: string;
  isCurrent: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const { router } = useServices();
  function open(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    router.go({ session: id });
  }
  return (
    <a class="session" href={addressOf({ session: id })} aria-current={isCurrent && "page"} onClick={open}>
      {children}
    </a>
  );
}

/** A session leaves the list with its terminal, but what was written to it must stay in sight. */
function LeftBehind({ current }: { current: string | undefined }): JSX.Element | null {
  const { live, outbox } = useServices();
  const items = useStore(outbox).filter(
    (item) => isUnsent(item) && !live.sessions.some(({ id }) => id === item.sessionId),
  );
  if (!live.loaded || items.length === 0) return null;
  const bySession = new Map<string, Outgoing[]>();
  for (const item of items) bySession.set(item.sessionId, [...(bySession.get(item.sessionId) ?? []), item]);
  return (
    <section aria-label="Closed">
      <h2 class="group">Closed</h2>
      <div class="card">
        {[...bySession].map(([id, unsent]) => (
          <Row key={id} id={id} isCurrent={id === current}>
            <span class="lines">
              <strong class="clip">{unsent[0]!.text}</strong>
              <span class="facts">
                <span class="fact asking">{unsent.length} unsent</span>
              </span>
            </span>
          </Row>
        ))}
      </div>
    </section>
  );
}

function SessionRow({ session, isCurrent }: { session: Session; isCurrent: boolean }): JSX.Element {
  const { host, outbox } = useServices();
  const { tone, label } = standingOf(session);
  const unsent = useStore(outbox).filter((item) => item.sessionId === session.id && isUnsent(item)).length;
  const detail = session.openRequests[0]?.question || (tone === "working" && session.status.detail) || label;
  return (
    <Row id={session.id} isCurrent={isCurrent}>
      <Avatar session={session} />
      <span class="lines">
        <span class="spread">
          <strong class="clip">{session.title}</strong>
          <small>{ago(session.lastActivity)}</small>
        </span>
        <span class="clip doing">
          {agentLabel(session.formerAgent?.provider ?? session.provider, host)} ·{" "}
          <span class={tone}>{detail}</span>
        </span>
        <span class="facts">
          <span class="fact shrinks" title={session.cwd}>
            <Icon of={Folder} />
            <span class="clip">{baseName(session.cwd)}</span>
          </span>
          {session.gitBranch && (
            <span class="fact shrinks">
              <Icon of={GitBranch} />
              <span class="clip">{session.gitBranch}</span>
            </span>
          )}
          <ContextMeter context={session.context} />
          {unsent > 0 && <span class="fact asking">{unsent} unsent</span>}
        </span>
      </span>
    </Row>
  );
}

interface SessionListProps {
  current: string | undefined;
  onNew(this: void): void;
  onSettings(this: void): void;
}

export function SessionList({ current, onNew, onSettings }: SessionListProps): JSX.Element {
  const { live, host } = useServices();
  const sessions = live.sessions.toSorted((a, b) => Date.parse(b.status.since) - Date.parse(a.status.since));
  const isAside = ({ scope, openRequests }: Session): boolean =>
    scope === "available" && openRequests.length === 0;
  const others = sessions.filter(isAside);
  const own = sessions.filter((session) => !isAside(session));
  const rows = (some: Session[]): JSX.Element[] =>
    some.map((session) => (
      <SessionRow key={session.id} session={session} isCurrent={session.id === current} />
    ));

  function placeholder(): JSX.Element {
    if (live.loaded) {
      const start = <button class="button primary" onClick={onNew} children="Start a session" />;
      return (
        <Empty icon={SquareTerminal} title="No sessions yet" action={start}>
          Start an agent or a shell in any folder on your computer.
        </Empty>
      );
    }
    if (live.connection !== "offline" && !live.error) return <Loading />;
    return (
      <Empty icon={CloudOff} title="Out of reach">
        {live.error?.message ?? "Check that your computer is awake and that ccgram is running."}
      </Empty>
    );
  }

  return (
    <nav class="sidebar" aria-label="Sessions">
      <header class="bar">
        <img src="/icon.svg" alt="" width="28" height="28" />
        <h1>Sessions</h1>
        <IconButton icon={Settings2} label="Settings" onClick={onSettings} />
        <IconButton icon={Plus} label="New session" class="send" onClick={onNew} />
      </header>
      <div class="scroll">
        <Problem text={host?.backend.problem} />
        <LeftBehind current={current} />
        {own.length === 0 && placeholder()}
        {Object.entries(GROUPS).map(([tone, title]) => {
          const group = own.filter((session) => standingOf(session).tone === tone);
          return (
            group.length > 0 && (
              <section key={tone} aria-label={title}>
                <h2 class="group">{title}</h2>
                <div class="card">{rows(group)}</div>
              </section>
            )
          );
        })}
        {others.length > 0 && (
          <Fold class="others" summary={<h2 class="group">Other terminals ({others.length})</h2>}>
            <div class="card">{rows(others)}</div>
          </Fold>
        )}
      </div>
    </nav>
  );
}
