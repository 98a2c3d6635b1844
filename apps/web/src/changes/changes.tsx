import type { ChangedFile, DiffScope, Session } from "@ccgram/protocol";
import { FileDiff, RefreshCw } from "lucide";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Fold } from "../controls/fold.js";
import { IconButton } from "../controls/icon.js";
import { useLoad } from "../controls/loading.js";
import { Segments } from "../controls/segments.js";
import { Empty, Loading, Problem } from "../controls/states.js";
import { useServices } from "../frame/context.js";
import { count } from "../text/format.js";
import type { DiffLine } from "./diff-lines.js";
import { Counts, Diff } from "./diff.js";

const OPEN_FILES = 5;

interface CommentProps {
  text: string;
  onInput(this: void, text: string): void;
  onSend(this: void): void;
  onCancel(this: void): void;
}

function Comment({ text, onInput, onSend, onCancel }: CommentProps): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  return (
    <div class="comment">
      <textarea
        ref={box}
        rows={2}
        aria-label="Comment"
        placeholder="What should change here?"
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <div class="buttons">
        <button class="button small" onClick={onCancel}>
          Cancel
        </button>
        <button class="button small primary" disabled={text.trim() === ""} onClick={onSend}>
          Send to agent
        </button>
      </div>
    </div>
  );
}

function FilePatch({
  session,
  revision,
  file,
}: {
  session: Session;
  revision: string;
  file: ChangedFile;
}): JSX.Element {
  const { client, outbox, notify } = useServices();
  const [picked, setPicked] = useState<DiffLine | null>(null);
  const [text, setText] = useState("");
  // The diff stands still while a comment is being written on it.
  const isCommenting = picked !== null;
  const patch = useLoad(
    () => (isCommenting ? null : client.patch(session.id, revision, file.path)),
    [revision, isCommenting],
  );

  function send({ kind, number, text: code }: DiffLine): void {
    const place = kind === "removed" ? `${file.path}, removed line ${number}` : `${file.path}:${number}`;
    outbox.add(session, { text: `Comment on ${place}\n> ${code.trim().slice(0, 200)}\n\n${text.trim()}` });
    notify("Your comment is in the chat.");
    setPicked(null);
    setText("");
  }

  if (!patch.value) return patch.error ? <Problem text={patch.error} /> : <Loading />;
  return (
    <>
      <Diff
        text={patch.value.text}
        path={file.path}
        numbered
        onPick={session.capabilities.includes("message.send") ? setPicked : undefined}
        below={(line) =>
          line === picked && (
            <Comment
              text={text}
              onInput={setText}
              onSend={() => send(line)}
              onCancel={() => setPicked(null)}
            />
          )
        }
      />
      {patch.value.truncated && <p class="hint">The rest of this diff is too long to show.</p>}
    </>
  );
}

export function ChangesView({ session }: { session: Session }): JSX.Element {
  const { client, live } = useServices();
  const [scope, setScope] = useState<DiffScope>("tree");
  const inputs = [scope, session.status.state, live.connection];
  const { value, error, reload } = useLoad(
    async () => ({ asked: scope, changes: await client.changes(session.id, scope) }),
    inputs,
  );
  const changes = value?.asked === scope ? value.changes : undefined;
  const total = (side: "added" | "removed"): number =>
    changes?.files.reduce((sum, file) => sum + file[side], 0) ?? 0;

  function body(): JSX.Element {
    if (!changes)
      return error ? <Empty icon={FileDiff} title="No changes to show" children={error} /> : <Loading />;
    if (changes.files.length === 0) {
      return (
        <Empty icon={FileDiff} title="No changes">
          {changes.scope === "turn" ? "The last turn changed no file." : "The working tree is clean."}
        </Empty>
      );
    }
    return (
      <div class="column files">
        <Problem text={error} />
        <p class="summary">
          <strong>{count(changes.files.length, "file")}</strong>
          <Counts added={total("added")} removed={total("removed")} />
          {session.capabilities.includes("message.send") && <small>Tap a line to comment</small>}
        </p>
        {changes.scope !== scope && (
          <p class="hint">No turn has been seen yet, so this is the working tree.</p>
        )}
        {changes.files.map((file, index) => (
          <Fold
            key={file.path}
            class="file"
            startOpen={index < OPEN_FILES}
            summary={
              <>
                <span class={`change ${file.change}`} title={file.change}>
                  {file.change[0]}
                </span>
                <span class="path">
                  {file.previousPath ? `${file.previousPath} → ${file.path}` : file.path}
                </span>
                <Counts {...file} />
              </>
            }
          >
            {file.withheld || file.binary ? (
              <p class="hint">{file.withheld ? "Not shown: it may hold a secret." : "A binary file."}</p>
            ) : (
              <FilePatch session={session} revision={changes.revision} file={file} />
            )}
          </Fold>
        ))}
        {changes.truncated && <p class="hint">More files have changed than can be listed.</p>}
      </div>
    );
  }

  return (
    <>
      <div class="toolbar column">
        <Segments
          label="Compare"
          options={{ tree: "Uncommitted", turn: "Last turn" }}
          value={scope}
          onChange={setScope}
        />
        <IconButton icon={RefreshCw} label="Refresh" onClick={reload} />
      </div>
      <div class="scroll">{body()}</div>
    </>
  );
}
