import {
  MAIN_PANE,
  type ActionIntent,
  type Request,
  type RequestBody,
  type RequestOption,
  type Session,
} from "@ccgram/protocol";
import { ClipboardList, MessageCircleQuestionMark, ShieldQuestionMark, SquareTerminal } from "lucide";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Diff } from "../changes/diff.js";
import { Icon } from "../controls/icon.js";
import { useTask } from "../controls/loading.js";
import { Problem } from "../controls/states.js";
import { act } from "../frame/actions.js";
import { useServices } from "../frame/context.js";
import { KEYS } from "../terminal/keys.js";
import { Code } from "../text/code.js";
import { Markdown } from "../text/markdown.js";
import { Path } from "../text/path.js";

const KINDS = {
  permission: { icon: ShieldQuestionMark, label: "Permission" },
  question: { icon: MessageCircleQuestionMark, label: "Question" },
  plan: { icon: ClipboardList, label: "Plan" },
  prompt: { icon: SquareTerminal, label: "Menu" },
};
/** A tap that was meant for whatever stood here a moment ago must not approve this. */
const SETTLE_MS = 400;
const MENU_KEYS = ["Up", "Down", "Left", "Right", "Tab", "Space", "Escape", "Enter"] as const;

type Answer = Omit<Extract<ActionIntent, { kind: "request.respond" }>["data"], "requestId">;

function Subject({ body: { format, text, path } }: { body: RequestBody }): JSX.Element {
  return (
    <div class="subject-box">
      {path && (
        <p class="path">
          <Path of={path} />
        </p>
      )}
      {format === "diff" ? (
        <Diff text={text} path={path} />
      ) : format === "markdown" ? (
        <Markdown text={text} />
      ) : (
        <pre>
          <Code text={text} language={format === "command" ? "bash" : undefined} />
        </pre>
      )}
    </div>
  );
}

const wording = ({ label, description }: RequestOption): JSX.Element => (
  <span class="lines">
    <span>{label}</span> {description && <small>{description}</small>}
  </span>
);

function invitation({ kind, options, multiSelect }: Request): string {
  if (options.length === 0) return "Your answer";
  if (kind === "plan") return "Or say what to change";
  return multiSelect ? "Anything else?" : "Or say something else";
}

export function RequestForm({ session, request }: { session: Session; request: Request }): JSX.Element {
  const { client, live } = useServices();
  const { id: requestId, kind, options, step, multiSelect, freeText } = request;
  const [ticked, setTicked] = useState<string[]>([]);
  const [text, setText] = useState("");
  const task = useTask();
  const [isNew, setNew] = useState(true);
  useEffect(() => void setTimeout(() => setNew(false), SETTLE_MS), []);
  const perform = (intent: ActionIntent): Promise<void> => task.run(() => act(client, session, intent));
  const answer = (data: Answer): Promise<void> =>
    perform({ kind: "request.respond", data: { requestId, ...data } });
  const press = (key: string): Promise<void> =>
    perform({ kind: "terminal.key", data: { requestId, keys: [key] } });
  const toggle = (id: string): void =>
    setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked, id]);
  const hasText = text.trim() !== "";
  function submit(event: Event): void {
    event.preventDefault();
    // An answer is either choices or text, so choices that come with text are written out.
    const labels = options.filter(({ id }) => ticked.includes(id)).map(({ label }) => label);
    void answer(hasText ? { text: [...labels, text.trim()].join(", ") } : { optionIds: ticked });
  }
  const onlyKeys = options.length === 0 && !freeText;
  const body =
    request.body ?? (onlyKeys ? { format: "text" as const, text: request.title, path: null } : null);
  const approval =
    kind === "permission" || kind === "plan" ? options.find((each) => each.kind === "allow_once") : null;
  const pane = request.pane !== MAIN_PANE && session.panes.find(({ id }) => id === request.pane);
  const heading = [
    KINDS[kind].label,
    step && `${step.index} of ${step.count}`,
    kind === "permission" && request.tool?.name,
    pane && `in ${pane.title}`,
  ];

  return (
    <fieldset
      class={isNew ? "panel request new" : "panel request"}
      aria-label={KINDS[kind].label}
      disabled={task.busy || live.connection !== "online"}
    >
      <p class="kind">
        <Icon of={KINDS[kind].icon} />
        <span class="clip">{heading.filter(Boolean).join(" · ")}</span>
        {request.blocking && !onlyKeys && <button onClick={() => press("Escape")}>Dismiss</button>}
      </p>
      <h2 aria-live="polite">{request.question}</h2>
      {body && <Subject body={body} />}
      <div class="options">
        {options.map((option) =>
          multiSelect ? (
            <label key={option.id} class="option">
              <input
                type="checkbox"
                checked={ticked.includes(option.id)}
                onChange={() => toggle(option.id)}
              />
              {wording(option)}
            </label>
          ) : (
            <button
              key={option.id}
              class={option === approval ? "option primary" : "option"}
              onClick={() => answer({ optionId: option.id })}
            >
              {wording(option)}
            </button>
          ),
        )}
        {(multiSelect || freeText) && (
          <form class="inline" onSubmit={submit}>
            {freeText && (
              <input
                aria-label="Your own answer"
                placeholder={invitation(request)}
                value={text}
                onInput={(event) => setText(event.currentTarget.value)}
              />
            )}
            <button
              class={multiSelect ? "button primary" : "button"}
              disabled={!hasText && ticked.length === 0}
            >
              Answer
            </button>
          </form>
        )}
        {onlyKeys && (
          <div class="keys pad">
            {MENU_KEYS.map((name) => (
              <button key={name} aria-label={name} onClick={() => press(name)}>
                {KEYS[name].label}
              </button>
            ))}
          </div>
        )}
      </div>
      <Problem text={task.error} />
    </fieldset>
  );
}
