import {
  MAX_ATTACHED_FILES,
  MAX_TEXT_BYTES,
  MAX_UPLOAD_BYTES,
  type Command,
  type Session,
} from "@ccgram/protocol";
import { ArrowUp, LoaderCircle, Paperclip, Square, X } from "lucide";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, IconButton } from "../controls/icon.js";
import { useLoad } from "../controls/loading.js";
import { act, messageOf } from "../frame/actions.js";
import { useServices } from "../frame/context.js";
import { useStore } from "../frame/store.js";
import { agentLabel } from "../sessions/labels.js";
import { addTo, writingTo } from "./draft.js";

function completions(commands: Command[], typed: string): Command[] {
  const place = ({ name }: Command): number => name.toLowerCase().indexOf(typed.toLowerCase());
  return commands
    .filter((command) => place(command) >= 0)
    .sort((a, b) => place(a) - place(b) || (typed ? a.name.length - b.name.length : 0));
}

export function Composer({ session }: { session: Session }): JSX.Element {
  const { client, outbox, host, notify } = useServices();
  const { draft, uploading: uploads } = writingTo(session.id);
  const { text, files = [] } = useStore(draft);
  const uploading = useStore(uploads);
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [chosen, setChosen] = useState(0);
  const [dismissed, setDismissed] = useState<string | null>(null);

  const typed = dismissed === text ? undefined : /^\/(\S*)$/.exec(text)?.[1];
  const isCommand = typed !== undefined;
  const commands = useLoad(() => (isCommand ? client.commands(session.id) : null), [isCommand]).value ?? [];
  const offers = isCommand ? completions(commands, typed) : [];
  const isEmpty = text.trim() === "" && files.length === 0;

  useLayoutEffect(() => {
    const { style } = box.current!;
    style.height = "0";
    style.height = `${box.current!.scrollHeight}px`;
  }, [text]);

  function write(next: string): void {
    draft.set({ ...draft.get(), text: next });
    setChosen(0);
  }

  function complete({ name }: Command): void {
    write(`/${name} `);
    box.current?.focus();
  }

  function attach(picked: File[]): void {
    if (files.length + uploading.length + picked.length > MAX_ATTACHED_FILES)
      return notify(`A message takes at most ${MAX_ATTACHED_FILES} files.`);
    for (const file of picked) {
      if (file.size > MAX_UPLOAD_BYTES) {
        notify(`${file.name} is over the limit of 20 MiB.`);
        continue;
      }
      uploads.set([...uploads.get(), file]);
      void client
        .upload(file, file.name)
        .then(
          (upload) => addTo(draft, { text: "", files: [upload] }),
          (error: unknown) => notify(`${file.name}: ${messageOf(error)}`),
        )
        .then(() => uploads.set(uploads.get().filter((other) => other !== file)));
    }
  }

  function send(): void {
    const { text, files = [] } = draft.get();
    if ((text.trim() === "" && files.length === 0) || uploading.length > 0) return;
    if (new Blob([text]).size > MAX_TEXT_BYTES)
      return notify("A message holds at most 64 KiB. Attach it as a file.");
    outbox.add(session, {
      text: text.trim() || "See the attached files.",
      ...(files.length > 0 && { files }),
    });
    draft.set({ text: "" });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const offer = offers[chosen];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // A phone's Enter makes a new line, since it has no Shift+Enter.
    const submits = matchMedia("(pointer: coarse)").matches
      ? event.metaKey || event.ctrlKey
      : !event.shiftKey;
    if (offer && step) setChosen((chosen + step + offers.length) % offers.length);
    else if (offer && event.key === "Escape") setDismissed(text);
    else if (offer && (event.key === "Tab" || (event.key === "Enter" && offer.name !== typed)))
      complete(offer);
    else if (event.key === "Enter" && submits) send();
    else return;
    event.preventDefault();
  }

  function takeFiles(event: Event, carried: DataTransfer | null): void {
    if (!carried?.files.length) return;
    event.preventDefault();
    attach([...carried.files]);
  }

  return (
    <div
      class="composer"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => takeFiles(event, event.dataTransfer)}
    >
      {offers.length > 0 && (
        <div class="completions" role="listbox" id="commands" aria-label="Commands">
          {offers.map((command, index) => (
            <div
              key={command.name}
              id={`command-${index}`}
              role="option"
              aria-selected={index === chosen}
              ref={index === chosen ? (row) => row?.scrollIntoView({ block: "nearest" }) : undefined}
              onClick={() => complete(command)}
            >
              <strong>/{command.name}</strong> <small class="clip">{command.description}</small>
            </div>
          ))}
        </div>
      )}
      <div class="attachments">
        {files.map((file) => (
          <span key={file.id} class="chip">
            <span class="clip">{file.name}</span>
            <IconButton
              icon={X}
              label={`Remove ${file.name}`}
              onClick={() => draft.set({ text, files: files.filter((other) => other !== file) })}
            />
          </span>
        ))}
        {uploading.map(({ name }) => (
          <span class="chip">
            <span class="clip">{name}</span>
            <Icon of={LoaderCircle} spin />
          </span>
        ))}
      </div>
      <div class="entry">
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            attach([...(input.files ?? [])]);
            input.value = "";
          }}
        />
        <IconButton icon={Paperclip} label="Attach files" onClick={() => picker.current?.click()} />
        <textarea
          ref={box}
          rows={1}
          aria-label="Message"
          aria-controls={offers.length > 0 ? "commands" : undefined}
          aria-activedescendant={offers.length > 0 ? `command-${chosen}` : undefined}
          placeholder={`Message ${agentLabel(session.provider, host)}`}
          value={text}
          onInput={(event) => write(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onPaste={(event) => takeFiles(event, event.clipboardData)}
        />
        {session.status.state === "working" && (
          <IconButton
            icon={Square}
            label="Interrupt"
            class="stop"
            onClick={() => act(client, session, { kind: "run.interrupt", data: {} }).catch(notify)}
          />
        )}
        <IconButton
          icon={ArrowUp}
          label="Send"
          class="send"
          disabled={isEmpty || uploading.length > 0}
          onClick={send}
        />
      </div>
    </div>
  );
}
