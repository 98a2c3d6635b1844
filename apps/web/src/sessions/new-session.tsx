import type { CreateSession } from "@ccgram/protocol";
import { Folder, History } from "lucide";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Icon } from "../controls/icon.js";
import { useLoad, useTask } from "../controls/loading.js";
import { Sheet } from "../controls/sheet.js";
import { Loading, Problem } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { recall, remember } from "../frame/store.js";
import { ago, baseName, shortPath } from "../text/format.js";
import { FolderPicker } from "./folder-picker.js";
import { agentLabel } from "./labels.js";

const MAX_PAST = 8;

type Choice = Partial<Pick<CreateSession, "provider" | "directory">>;

export function NewSession({ onClose }: { onClose(this: void): void }): JSX.Element {
  const { client, host, live, router } = useServices();
  const [choice, setChoice] = useState(() => recall<Choice>("launch") ?? {});
  const [isPicking, setPicking] = useState(false);
  const [branch, setBranch] = useState<string | null>(null);
  const task = useTask();

  const usable = host?.agents.filter(({ installed, unavailable }) => installed && !unavailable) ?? [];
  const missing = host?.agents.filter((each) => !usable.includes(each)) ?? [];
  const agent = usable.find(({ name }) => name === choice.provider) ?? usable[0];
  const root = useLoad(() => (choice.directory ? null : client.folders()), []).value?.path;
  const directory = choice.directory ?? root;
  const looked = useLoad(
    async () => (directory ? { directory, repository: await client.repository(directory) } : null),
    [directory],
  ).value;
  const repository = looked?.directory === directory ? looked?.repository : null;
  const open = live.sessions.map(({ formerAgent, conversation }) => !formerAgent && conversation?.id);
  const past = useLoad(
    async () =>
      directory && agent?.canResume
        ? client.conversations({ provider: agent.name, directory, limit: MAX_PAST + open.length })
        : [],
    [directory, agent?.name],
  )
    .value?.filter((each) => each.provider === agent?.name && branch === null && !open.includes(each.id))
    .slice(0, MAX_PAST);
  // Starting again after a lost answer gives the same session, not a second one.
  const ids = useMemo(() => new Map<string, string>(), []);

  function start(more: Partial<CreateSession>): Promise<void> {
    return task.run(async () => {
      const options = { provider: agent!.name, directory: directory!, ...more };
      const key = JSON.stringify(options);
      if (!ids.has(key)) ids.set(key, crypto.randomUUID());
      const session = await client.create({ ...options, id: ids.get(key) });
      remember("launch", { provider: options.provider, directory });
      router.go({ session: session.id });
      onClose();
    });
  }

  if (isPicking) {
    const pick = (path: string): void => {
      setChoice({ ...choice, directory: path });
      setBranch(null);
      setPicking(false);
    };
    return <FolderPicker start={directory} onPick={pick} onClose={() => setPicking(false)} />;
  }
  const footer = (
    <>
      <Problem text={task.error} />
      <button
        class="button primary"
        disabled={!agent || !directory || branch?.trim() === "" || task.busy}
        onClick={() => start(branch === null ? {} : { worktree: true, branch: branch.trim() })}
      >
        {task.busy ? "Starting…" : `Start ${agentLabel(agent?.name ?? "", host)}`}
      </button>
    </>
  );
  return (
    <Sheet title="New session" onClose={onClose} footer={footer}>
      <h3>Agent</h3>
      {!host && <Loading />}
      <div class="choices" role="group" aria-label="Agent">
        {usable.map(({ name }) => (
          <button
            key={name}
            aria-pressed={name === agent?.name}
            onClick={() => setChoice({ ...choice, provider: name })}
          >
            {agentLabel(name, host)}
          </button>
        ))}
      </div>
      {missing.length > 0 && (
        <p class="hint">Not available on this computer: {missing.map(({ label }) => label).join(", ")}.</p>
      )}
      <h3>Folder</h3>
      <div class="rows">
        <button class="row" onClick={() => setPicking(true)}>
          <Icon of={Folder} />
          <span class="lines">
            <span class="clip">{directory === host?.home ? "Home" : baseName(directory ?? "")}</span>
            <small class="clip">{shortPath(directory ?? "", host?.home)}</small>
          </span>
          <span class="link">Change</span>
        </button>
        {repository && !repository.worktreeProblem && (
          <label class="row">
            <input
              type="checkbox"
              checked={branch !== null}
              onChange={() => setBranch(branch === null ? repository.suggestedBranch : null)}
            />
            Work in a new git worktree
          </label>
        )}
      </div>
      {branch !== null && (
        <input
          aria-label="Branch"
          autocapitalize="off"
          value={branch}
          onInput={(event) => setBranch(event.currentTarget.value)}
        />
      )}
      {Boolean(past?.length) && <h3>Or resume a conversation</h3>}
      <div class="rows">
        {past?.map(({ id, summary, updatedAt, directory: where }) => (
          <button
            key={id}
            class="row"
            disabled={task.busy}
            onClick={() => start({ resume: id, directory: where })}
          >
            <Icon of={History} />
            <span class="lines">
              <span class="clip">{summary || "Untitled"}</span>
              <small>{ago(updatedAt)}</small>
            </span>
          </button>
        ))}
      </div>
    </Sheet>
  );
}
