import type { Request, RequestCloseReason, RequestOption } from "@ccgram/protocol";
import * as z from "zod";
import { defineButton, type Button, type Keyboard } from "../buttons/kinds.js";
import {
  bold,
  clip,
  code,
  concat,
  fits,
  formatted,
  italic,
  join,
  lines,
  markdown,
  MAX_TEXT,
  oneLine,
  pre,
  type Formatted,
} from "../text/index.js";
import type { RequestCard, CardState } from "./cards.js";

const requestId = z.string();
const rules = { urgent: true };
export const choose = defineButton(
  "request.choose",
  z.object({ requestId, optionId: z.string(), label: z.string() }),
  rules,
);
export const tick = defineButton("request.tick", z.object({ requestId, optionId: z.string() }), rules);
export const submitTicked = defineButton("request.submit", z.object({ requestId }), rules);
export const toggle = defineButton(
  "request.toggle",
  z.object({ requestId, what: z.enum(["keyPad", "typing"]) }),
  rules,
);
export const pressKey = defineButton("request.key", z.object({ requestId, key: z.string() }), rules);

const ICONS = { permission: "🔐", question: "❓", plan: "📋", prompt: "⌨️" };
const KEY_PAD = [
  { "␣ Space": "Space", "↑": "Up", "⇥ Tab": "Tab" },
  { "←": "Left", "↓": "Down", "→": "Right" },
  { Esc: "Escape", "⏎ Enter": "Enter" },
];
/** About what a button shows on a phone. */
const SHORT_LABEL = 36;
const MAX_SCREEN = 3000;
const MAX_GUESSED_QUESTION = 200;

const ENDINGS: Record<RequestCloseReason | "unfollowed", string> = {
  answered: "Answered elsewhere",
  dismissed: "Dismissed",
  interrupted: "Interrupted",
  turn_ended: "Answered or closed in the terminal",
  vanished: "Answered or closed in the terminal",
  expired: "Expired",
  unfollowed: "Not answered: this topic no longer follows the session",
};

function heading({ request: { kind, question, step, tool }, paneName }: CardState): Formatted {
  // The question of an unknown dialog is a guess, and its screen is shown anyway.
  const asked = kind === "prompt" && question.length > MAX_GUESSED_QUESTION ? "" : question;
  return concat(
    `${ICONS[kind]} `,
    step && step.count > 1 && `${step.index}/${step.count} `,
    bold(clip(asked || tool?.name || "The agent is waiting", 1000)),
    paneName !== null && italic(` (pane ${paneName})`),
  );
}

async function bodyOf({ body }: Request): Promise<Formatted> {
  if (!body) return formatted("");
  if (body.format === "markdown") return markdown(body.text);
  const text =
    body.format === "text" ? body.text : pre(body.text.trimEnd(), body.format === "diff" ? "diff" : "shell");
  return lines(body.path && code(body.path), text);
}

/** Whatever a button cannot show of the choices. */
function legend(options: readonly RequestOption[]): Formatted | null {
  if (!options.some(({ label, description }) => description || label.length > SHORT_LABEL)) return null;
  return lines(
    ...options.map(({ label, description }) =>
      concat("• ", bold(label), description && `: ${clip(description, 300).text}`),
    ),
  );
}

function keyboard({ request, ticked, keyPad, typing }: CardState): Keyboard {
  const requestId = request.id;
  const choice = ({ id: optionId, label, kind }: RequestOption): Button => {
    if (request.multiSelect)
      return tick(`${ticked.includes(optionId) ? "☑" : "☐"} ${label}`, { requestId, optionId });
    const style =
      request.kind !== "permission"
        ? undefined
        : kind === "allow_once"
          ? "success"
          : kind.startsWith("reject")
            ? "danger"
            : undefined;
    return choose(label, { requestId, optionId, label }, style);
  };
  const keys = KEY_PAD.map((row) =>
    Object.entries(row).map(([label, key]) => pressKey(label, { requestId, key })),
  );
  const hasChoices = request.options.length > 0;
  const choices = request.options.map((option) => [choice(option)]);
  // A dialog that is only mirrored may offer more than the choices that were recognised.
  if (request.kind === "prompt" && !request.multiSelect && !request.freeText) return [...choices, ...keys];
  return [
    ...(hasChoices && !keyPad ? choices : keys),
    request.multiSelect && hasChoices && !keyPad ? [submitTicked("Submit", { requestId }, "primary")] : [],
    [
      ...(request.freeText
        ? [toggle(typing ? "✏️ Stop typing" : "✏️ Type an answer", { requestId, what: "typing" })]
        : []),
      ...(hasChoices ? [toggle(keyPad ? "Choices" : "⌨️ Keys", { requestId, what: "keyPad" })] : []),
    ],
  ];
}

export interface Drawing {
  text: Formatted;
  buttons: Keyboard;
  /** A body that is too long for the card, to be sent before it. */
  overflow: Formatted | null;
}

export async function drawCard(state: CardState): Promise<Drawing> {
  const { request } = state;
  const showsScreen = state.keyPad || request.options.length === 0;
  const screen = pre(request.title.slice(-MAX_SCREEN));
  const compose = (body: Formatted): Formatted =>
    join(
      [
        heading(state),
        body,
        !showsScreen && legend(request.options),
        state.typing && italic("Send your answer as a message."),
      ],
      "\n\n",
    );
  // An approval must never be blind: without a parsed body, the screen says what is being asked.
  const body = showsScreen || (!request.body && request.kind !== "question") ? screen : await bodyOf(request);
  const buttons = keyboard(state);
  if (fits(compose(body))) return { text: compose(body), buttons, overflow: null };
  return {
    text: clip(compose(italic("The whole text is sent separately.")), MAX_TEXT),
    buttons,
    overflow: body,
  };
}

export async function drawClosed(card: RequestCard, reason: keyof typeof ENDINGS): Promise<Formatted> {
  const { request, answer } = card;
  const ending = answer === null ? italic(ENDINGS[reason]) : concat("✅ ", bold(oneLine(answer, 300)));
  const whole = join([heading(card), await bodyOf(request), ending], "\n\n");
  return fits(whole) ? whole : join([heading(card), ending], "\n\n");
}
