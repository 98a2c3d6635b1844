import type { RelaunchRequest, Session } from "@ccgram/protocol";
import type { JSX } from "preact";
import { useTask } from "../controls/loading.js";
import { Problem } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { agentLabel } from "./labels.js";

/** Stands in for the composer once the agent has exited or its terminal is gone. */
export function Ended({ session }: { session: Session }): JSX.Element {
  const { client, host } = useServices();
  const task = useTask();
  const { formerAgent } = session;
  const isGone = session.status.state === "dead";
  const canResume = host?.agents.find(({ name }) => name === formerAgent?.provider)?.canResume;
  const conversationId = canResume && formerAgent?.conversationId;
  const button = (label: string, title: string, from: RelaunchRequest["from"]): JSX.Element => (
    <button
      class={from.type === "resume" ? "button primary" : "button"}
      title={title}
      disabled={task.busy}
      onClick={() => task.run(() => client.relaunch(session.id, { from }))}
    >
      {label}
    </button>
  );
  return (
    <section class="panel">
      <h2>
        {isGone ? "This terminal is closed" : `${agentLabel(formerAgent?.provider ?? "", host)} has exited`}
      </h2>
      <div class="buttons even">
        {conversationId &&
          button("Resume", "Go on with this conversation", { type: "resume", conversationId })}
        {canResume &&
          button("Continue", "Go on with the latest conversation in this folder", { type: "continue" })}
        {button("Fresh", "Start anew in this folder", { type: "fresh" })}
      </div>
      {!isGone && (
        <div class="links">
          <button disabled={task.busy} onClick={() => task.run(() => client.keepShell(session.id))}>
            Keep it as a shell
          </button>
        </div>
      )}
      <Problem text={task.error} />
    </section>
  );
}
