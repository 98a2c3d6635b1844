import type { Session } from "@ccgram/protocol";
import { CornerDownLeft } from "lucide";
import type { JSX } from "preact";
import { IconButton } from "../controls/icon.js";
import { useTask } from "../controls/loading.js";
import { Problem } from "../controls/states.js";
import { act, isUnanswered } from "../frame/actions.js";
import { useServices } from "../frame/context.js";
import { useStore } from "../frame/store.js";
import { writingTo } from "./draft.js";

/** Runs a command at a shell's prompt. Unlike a prompt for an agent, a command never waits to run later. */
export function CommandLine({ session }: { session: Session }): JSX.Element {
  const { client } = useServices();
  const { draft } = writingTo(session.id);
  const { text, unanswered } = useStore(draft);
  const task = useTask();
  const canRun = text.trim() !== "" && !task.busy;

  async function run(): Promise<void> {
    const { id, bindingVersion } = draft.get().unanswered ?? {
      id: crypto.randomUUID(),
      bindingVersion: session.bindingVersion,
    };
    const settle = (left: string): void => {
      if (draft.get().unanswered?.id === id) draft.set({ text: left });
    };
    draft.set({ text, unanswered: { id, bindingVersion } });
    try {
      await act(
        client,
        { id: session.id, bindingVersion },
        { kind: "shell.run", data: { command: text } },
        id,
      );
      settle("");
    } catch (error) {
      if (!isUnanswered(error)) settle(text);
      throw error;
    }
  }

  return (
    <div class="dock column">
      <Problem text={task.error} />
      {unanswered && !task.busy && <small>If this command has run, Run will not repeat it.</small>}
      {session.capabilities.includes("shell.setup") ? (
        <button
          class="button"
          disabled={task.busy}
          title="Adds a marker to this shell's prompt, so that ccgram can tell when a command ends."
          onClick={() => task.run(() => act(client, session, { kind: "shell.setup", data: {} }))}
        >
          Set up this prompt for commands
        </button>
      ) : (
        <div class="composer entry command">
          <span aria-hidden="true">$</span>
          <input
            aria-label="Command"
            placeholder="Run a command"
            autocapitalize="off"
            autocomplete="off"
            autocorrect="off"
            spellcheck={false}
            enterkeyhint="go"
            value={text}
            onInput={(event) => draft.set({ text: event.currentTarget.value })}
            onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && canRun && task.run(run)}
          />
          <IconButton
            icon={CornerDownLeft}
            label="Run"
            class="send"
            disabled={!canRun}
            onClick={() => task.run(run)}
          />
        </div>
      )}
    </div>
  );
}
