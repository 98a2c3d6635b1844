import { commandOf } from "@ccgram/protocol";
import type { InputOutcome, InputPolicy, Prompt, PromptKeyboard, View } from "@ccgram/session-core/ports";
import { chooseByCursor, NO_SUCH_CHOICE } from "../shared/choose.js";
import { DONE, refused, unconfirmed } from "../shared/outcomes.js";
import { awaitTurn, markedText, pasteAndSubmit } from "../shared/submit.js";
import { isBuiltin } from "./commands.js";
import type { PiExtension, Receipt } from "./extension.js";
import { menuOf } from "./screen.js";

const WAITING = {
  working: "Pi is working, and this has to be typed. It can go in when Pi is idle.",
  draft: "A draft in Pi's editor is in the way.",
  starting: "Pi is still starting.",
};

/** Why nothing can be typed now. An extension may open a dialog while Pi works, and Enter would approve it. */
function holdTyping(view: View): keyof typeof WAITING | null {
  if (view.state === "working") return "working";
  if (view.draft) return "draft";
  return view.draft === null ? "starting" : null;
}

async function typePrompt(prompt: Prompt, keyboard: PromptKeyboard): Promise<InputOutcome> {
  const reason = holdTyping(keyboard.first);
  if (reason) return refused(WAITING[reason], true);
  // Pi draws its editor before it has started, and until then Enter leaves the text there.
  const isCommand = commandOf(prompt) !== null;
  const outcome = await pasteAndSubmit(keyboard, {
    pieces: [markedText(prompt, /^!/)],
    repeats: 8,
    isCommand,
  });
  if (outcome.type === "done" && !isCommand) await awaitTurn(keyboard);
  return outcome;
}

function outcomeOf(receipt: Exclude<Receipt, "unreachable">, command: string | null): InputOutcome {
  switch (receipt) {
    case "taken":
      return DONE;
    case "unknown":
      return refused(`Unknown command: /${command}`);
    case "no_model":
      return refused("Pi has no model. Choose one with /model or sign in with /login.");
    case "moved":
      return refused("Pi has just moved to another conversation.", true);
    case "busy":
      return refused("Pi is summarising the conversation.", true);
    case "failed":
      return unconfirmed("Pi did not say whether it took the prompt.");
  }
}

/** `/clear` is Pi's `/new`, and `/followup TEXT` waits for the end of the turn instead of steering it. */
function translate(given: Prompt): { prompt: Prompt; deliverAs: "steer" | "followUp" } {
  const followUp = given.literal ? undefined : /^\/followup\s+(\S[^]*)$/.exec(given.text)?.[1];
  if (followUp) return { prompt: { text: followUp, literal: true }, deliverAs: "followUp" };
  const isClear = !given.literal && given.text.trimEnd() === "/clear";
  return { prompt: isClear ? { ...given, text: "/new" } : given, deliverAs: "steer" };
}

export function piInput(extension: PiExtension): InputPolicy {
  return {
    enterApproves: true,
    interruptKey: "Escape",
    hold(view, [process]) {
      const report = extension.latestReport(process);
      if (!report?.listening) return holdTyping(view);
      return report.compacting ? "working" : null;
    },
    recordedText: (given) => translate(given).prompt.text,
    async submit(given, keyboard) {
      const { prompt, deliverAs } = translate(given);
      const [process] = keyboard.processes;
      const report = extension.latestReport(process);
      const kind = commandOf(prompt);
      const command = kind?.type === "slash" ? kind.name : null;
      if (command === "followup") return refused("Give the text too: /followup TEXT");
      // Only the editor runs Pi's own commands and `!`.
      const needsEditor = kind?.type === "bang" || (command !== null && isBuiltin(command));
      if (!process || !report?.listening || needsEditor) return typePrompt(prompt, keyboard);
      keyboard.handOver();
      const receipt = await extension.deliver(process, {
        id: report.id,
        text: prompt.text,
        command,
        deliverAs,
      });
      return receipt === "unreachable" ? typePrompt(prompt, keyboard) : outcomeOf(receipt, command);
    },
    async answer(dialog, answer, keyboard) {
      const [label, another] = answer.type === "options" ? answer.labels : [];
      if (label === undefined || another !== undefined) return NO_SUCH_CHOICE;
      return chooseByCursor(dialog, label, keyboard, (view) => menuOf(view.screen));
    },
  };
}
