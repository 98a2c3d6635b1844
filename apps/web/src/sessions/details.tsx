import { modeName, type ActionIntent, type Session } from "@ccgram/protocol";
import { Square, Trash2 } from "lucide";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "../controls/icon.js";
import { useTask } from "../controls/loading.js";
import { Sheet } from "../controls/sheet.js";
import { Problem } from "../controls/states.js";
import { act } from "../frame/actions.js";
import { useServices } from "../frame/context.js";
import { shortPath } from "../text/format.js";
import { agentLabel } from "./labels.js";

export function Details({ session, onClose }: { session: Session; onClose(this: void): void }): JSX.Element {
  const { client, host, router } = useServices();
  const [title, setTitle] = useState(session.title);
  const [isClosing, setClosing] = useState(false);
  const task = useTask();
  const cannot = (kind: string): boolean => task.busy || !session.capabilities.includes(kind);
  const perform = (intent: ActionIntent, then = onClose): Promise<void> =>
    task.run(() => act(client, session, intent).then(then));
  const { context } = session;
  const facts = {
    Agent: agentLabel(session.provider, host),
    Model: session.model,
    Mode: session.mode && modeName(session.mode),
    Folder: shortPath(session.cwd, host?.home),
    Branch: session.gitBranch,
    Context:
      context &&
      `${[context.usedTokens, context.limitTokens ?? []]
        .flat()
        .map((tokens) => tokens.toLocaleString())
        .join(" of ")} tokens`,
  };
  return (
    <Sheet title="Session" onClose={onClose}>
      <form
        class="inline"
        onSubmit={(event) => {
          event.preventDefault();
          void perform({ kind: "session.rename", data: { title: title.trim() } });
        }}
      >
        <input aria-label="Name" value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
        <button
          class="button"
          disabled={cannot("session.rename") || ["", session.title].includes(title.trim())}
        >
          Rename
        </button>
      </form>
      <dl class="rows">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <div key={name} class="row">
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <Problem text={task.error} />
      {isClosing && <p>This ends the terminal and all that runs in it, on your computer too.</p>}
      <div class="buttons even">
        {isClosing ? (
          <>
            <button key="keep" class="button" onClick={() => setClosing(false)}>
              Keep it
            </button>
            <button
              key="end"
              class="button destroy"
              disabled={cannot("session.close")}
              onClick={() => perform({ kind: "session.close", data: {} }, () => router.go({}))}
            >
              End the terminal
            </button>
          </>
        ) : (
          <>
            <button
              class="button"
              disabled={cannot("run.interrupt")}
              onClick={() => perform({ kind: "run.interrupt", data: {} })}
            >
              <Icon of={Square} /> Interrupt
            </button>
            <button class="button danger" disabled={cannot("session.close")} onClick={() => setClosing(true)}>
              <Icon of={Trash2} /> Close session
            </button>
          </>
        )}
      </div>
    </Sheet>
  );
}
