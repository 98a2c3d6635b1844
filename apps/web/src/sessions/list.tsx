import type { Session } from "@ccgram/protocol";
import { CloudOff, Folder, GitBranch, Plus, Settings2, SquareTerminal } from "lucide";
import type { JSX } from "preact";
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

function SessionRow({ session, isCurrent }: { session: Session; isCurrent: boolean }): JSX.Element {
  const { router, host, outbox } = useServices();
  const { tone, label } = standingOf(session);
  const unsent = useStore(outbox).filter(
    ({ sessionId, state }) => sessionId === session.id && state !== "sent" && state !== "sending",
  ).length;
  const detail = session.openRequests[0]?.question || (tone === "working" && session.status.detail) || label;
  function open(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    router.go({ session: session.id });
  }
  return (
    <a
      class="session"
      href={addressOf({ session: session.id })}
      aria-current={isCurrent && "page"}
      onClick={open}
    >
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
    </a>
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
