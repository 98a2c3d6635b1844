import type { Session } from "@ccgram/protocol";
import { ArrowDown, Bot, CloudOff, MessageSquare } from "lucide";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Composer } from "../composer/composer.js";
import { OutgoingBubble } from "../composer/outgoing.js";
import { Icon, IconButton } from "../controls/icon.js";
import { Empty, Loading } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { useRedraw, useStore } from "../frame/store.js";
import { Ended } from "../sessions/ended.js";
import { agentLabel, stateOf } from "../sessions/labels.js";
import { shortPath } from "../text/format.js";
import { RequestForm } from "./request.js";
import { followScrolling, type Scrolling } from "./scrolling.js";
import { Tasks } from "./tasks.js";
import { Timeline } from "./timeline.js";

export function Chat({ session }: { session: Session }): JSX.Element {
  const { live, outbox, host, notify } = useServices();
  const redraw = useRedraw();
  const conversation = useMemo(() => live.conversation(session.id, { onChange: redraw }), []);
  const { messages, loaded, hasOlder, error } = conversation;
  const outgoing = useStore(outbox).filter(({ sessionId }) => sessionId === session.id);
  const frame = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const scrolling = useRef<Scrolling>(null);
  const [isAway, setAway] = useState(false);

  useLayoutEffect(() => {
    scrolling.current = followScrolling(frame.current!, content.current!, {
      // A failure leaves the button at the top, which says why.
      onNearStart: () => void (live.connection === "online" && conversation.loadOlder().catch(() => {})),
      onAwayFromEnd: setAway,
    });
    return () => {
      scrolling.current?.close();
      conversation.close();
    };
  }, []);
  const newest = outgoing.at(-1)?.key;
  useLayoutEffect(() => {
    if (newest) scrolling.current?.toEnd();
  }, [newest]);
  // The stream tells the outbox of each arrival, except of those that it missed.
  useEffect(() => {
    if (outgoing.length === 0) return;
    for (const { actionId } of messages) if (actionId) outbox.accept(actionId);
  }, [messages]);

  const state = stateOf(session);
  const { detail } = session.status;
  const hasEnded = state === "dead" || session.formerAgent !== null;
  function placeholder(): JSX.Element | null {
    if (hasEnded) return <Empty icon={MessageSquare} title="Nothing is running here" />;
    // A conversation that is being resumed is about to appear.
    if (state === "starting") return null;
    if (!loaded)
      return error ? <Empty icon={CloudOff} title="No conversation" children={error.message} /> : <Loading />;
    return (
      <Empty icon={MessageSquare} title="What shall we work on?">
        {agentLabel(session.provider, host)} in {shortPath(session.cwd, host?.home)}
      </Empty>
    );
  }

  return (
    <>
      <div class="scroll conversation" ref={frame} role="region" aria-label="Conversation" tabIndex={0}>
        <div class="column" ref={content}>
          {hasOlder && (
            <button class="more" onClick={() => conversation.loadOlder().catch(notify)}>
              Earlier messages
            </button>
          )}
          {messages.length + outgoing.length === 0 && placeholder()}
          <Timeline messages={messages} />
          {(state === "working" || state === "starting") && (
            <p class="activity">
              <i class="dot working" />
              <span class="clip">{detail ?? (state === "working" ? "Working…" : "Starting…")}</span>
            </p>
          )}
          {session.subagents.map((task) => (
            <p class="activity">
              <Icon of={Bot} /> <span class="clip">{task}</span>
            </p>
          ))}
          {outgoing.map((item) => (
            <OutgoingBubble key={item.key} item={item} session={hasEnded ? undefined : session} />
          ))}
        </div>
      </div>
      <div class="dock column">
        {isAway && (
          <IconButton
            icon={ArrowDown}
            label="Jump to the end"
            class="jump"
            onClick={() => scrolling.current?.toEnd()}
          />
        )}
        {session.openRequests.length === 0 && <Tasks tasks={session.tasks} />}
        {session.openRequests.map((request) => (
          <RequestForm key={request.id} session={session} request={request} />
        ))}
        {hasEnded ? <Ended session={session} /> : <Composer session={session} />}
      </div>
    </>
  );
}
