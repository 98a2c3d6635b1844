import { MAIN_PANE, type Session } from "@ccgram/protocol";
import { Check, CircleAlert, CircleHelp, Clock, LoaderCircle } from "lucide";
import type { JSX } from "preact";
import { Icon } from "../controls/icon.js";
import { useServices } from "../frame/context.js";
import { useStore } from "../frame/store.js";
import { addTo, writingTo } from "./draft.js";
import type { Outgoing } from "./outbox.js";

const STATES = {
  waiting: { icon: Clock, label: "Waiting" },
  sending: { icon: LoaderCircle, label: "Sending" },
  sent: { icon: Check, label: "Sent" },
  unknown: { icon: CircleHelp, label: "Unknown" },
  failed: { icon: CircleAlert, label: "Not sent" },
};

interface OutgoingProps {
  item: Outgoing;
  /** Left out where no agent could take the prompt, and no composer its text. */
  session?: Session;
}

export function OutgoingBubble({ item, session }: OutgoingProps): JSX.Element {
  const { outbox, live } = useServices();
  const { state } = item;
  const isOffline = live.connection !== "online";
  const request = session?.openRequests.find(({ pane, blocking }) => pane === MAIN_PANE && blocking);
  const reasons = {
    waiting: isOffline ? "It goes when you are back online." : (session?.hold?.message ?? item.problem),
    sending: isOffline && "The connection was lost on the way. It will not be typed twice.",
    sent: null,
    unknown: item.problem,
    failed: item.problem,
  };
  const isUntyped = state === "waiting" || state === "failed";
  function edit(): void {
    outbox.remove(item);
    addTo(writingTo(item.sessionId).draft, item);
  }
  return (
    <article class={`message user outgoing ${state}`}>
      <div class="bubble">
        {item.text}
        {item.files?.map(({ name }) => (
          <small>{name}</small>
        ))}
      </div>
      <p class="receipt" role="status">
        <Icon of={STATES[state].icon} spin={state === "sending"} />
        {STATES[state].label}
        {reasons[state] && `. ${reasons[state]}`}
      </p>
      <div class="links">
        {session && state === "waiting" && request && !isOffline && (
          <button onClick={() => outbox.dismiss(session, request.id)}>Dismiss it and send</button>
        )}
        {session && (state === "failed" || state === "unknown") && (
          <button onClick={() => outbox.resend(item, session)}>
            {isUntyped ? "Send now" : "Send again"}
          </button>
        )}
        {session && isUntyped && <button onClick={edit}>Edit</button>}
        {state !== "sending" && (
          <button onClick={() => outbox.remove(item)}>{isUntyped ? "Cancel" : "Hide"}</button>
        )}
      </div>
    </article>
  );
}

/** The prompts of a session that has no chat to show them in. */
export function Stranded({ sessionId }: { sessionId: string }): JSX.Element | null {
  const items = useStore(useServices().outbox).filter((item) => item.sessionId === sessionId);
  if (items.length === 0) return null;
  return (
    <div class="scroll column">
      {items.map((item) => (
        <OutgoingBubble key={item.key} item={item} />
      ))}
    </div>
  );
}
