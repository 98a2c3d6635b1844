import { MAIN_PANE, type Session } from "@ccgram/protocol";
import { Check, CircleAlert, CircleHelp, Clock, LoaderCircle } from "lucide";
import type { JSX } from "preact";
import { Icon } from "../controls/icon.js";
import { useServices } from "../frame/context.js";
import type { Draft, Outgoing } from "./outbox.js";

const STATES = {
  waiting: { icon: Clock, label: "Waiting" },
  sending: { icon: LoaderCircle, label: "Sending" },
  sent: { icon: Check, label: "Sent" },
  unknown: { icon: CircleHelp, label: "Unknown" },
  failed: { icon: CircleAlert, label: "Not sent" },
};

interface OutgoingProps {
  item: Outgoing;
  session: Session;
  onEdit(this: void, draft: Draft): void;
}

export function OutgoingBubble({ item, session, onEdit }: OutgoingProps): JSX.Element {
  const { outbox, live } = useServices();
  const { state } = item;
  const isOffline = live.connection !== "online";
  const request = session.openRequests.find(({ pane, blocking }) => pane === MAIN_PANE && blocking);
  const reasons = {
    waiting: isOffline ? "It goes when you are back online." : (session.hold?.message ?? item.problem),
    sending: isOffline && "The connection was lost on the way. It will not be typed twice.",
    sent: null,
    unknown: item.problem,
    failed: item.problem,
  };
  const isUntyped = state === "waiting" || state === "failed";
  function edit(): void {
    outbox.remove(item);
    onEdit(item);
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
        {state === "waiting" && request && !isOffline && (
          <button onClick={() => outbox.dismiss(session, request.id)}>Dismiss it and send</button>
        )}
        {(state === "failed" || state === "unknown") && (
          <button onClick={() => outbox.resend(item, session)}>
            {isUntyped ? "Send now" : "Send again"}
          </button>
        )}
        {isUntyped && <button onClick={edit}>Edit</button>}
        {state !== "sending" && (
          <button onClick={() => outbox.remove(item)}>{isUntyped ? "Cancel" : "Hide"}</button>
        )}
      </div>
    </article>
  );
}
