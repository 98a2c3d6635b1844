import type { HostInfo } from "@ccgram/protocol";
import type { Bot } from "../bot.js";
import { present, withdraw, type Card } from "../cards.js";
import type { Incoming, Visit } from "../inbox/incoming.js";
import { GENERAL, type Place } from "../place.js";
import { keptLine } from "../prompts/waiting.js";
import { refusal } from "../refusals.js";
import { bold, code, concat, lines, oneLine } from "../text/index.js";
import { markIn } from "../topics/title-text.js";
import { shortPath } from "../wording.js";
import { ask, browse, CANCEL, goTo, MENU, type Draft, type View } from "./choice.js";
import { folderCard } from "./folders.js";
import { declineGuess, guesses } from "./guess.js";
import { folderExists } from "./habits.js";
import { isLaunching, launch, pickers } from "./launch.js";
import { describeDraft, menuCard } from "./menu.js";
import { nextQuestion } from "./questions.js";

const MAX_SHOWN = 100;

/** A new session takes the name that the user gave its topic, but not the title of an earlier session. */
function freshDraft(bot: Bot, place: Place): Draft {
  const title = bot.topics.get(place)?.title;
  return title && !markIn(title) ? { title } : {};
}

function confirmCard(bot: Bot, place: Place, draft: Draft, host: HostInfo): Card {
  const guessed = guesses(bot).get(place)?.messageId;
  const shown = bot.prompts
    .waiting(place)
    .filter(({ kind, messageId }) => kind === "shell" || messageId === guessed);
  return {
    text: lines(
      bold(`Start ${describeDraft(draft, host)}?`),
      ...shown.map(({ kind, text }) =>
        kind === "shell"
          ? concat("It will run ", code(text))
          : `It will be told: ${oneLine(text, MAX_SHOWN)}`,
      ),
    ),
    buttons: [[goTo("▶ Start", ask(draft), "primary"), goTo("Something else", MENU)]],
  };
}

/** The card for a view, and the view that it turned out to be. A complete draft has no card. */
async function draw(bot: Bot, visit: Visit, view: View, host: HostInfo): Promise<[View, Card] | Draft> {
  switch (view.type) {
    case "menu": {
      const fresh = freshDraft(bot, visit.place);
      const card = await menuCard(bot, visit, view.page, host, fresh);
      return card ? [view, card] : draw(bot, visit, browse(fresh), host);
    }
    case "folders":
      return [view, await folderCard(bot, visit.userId, view, host)];
    case "projects": {
      const buttons = view.paths.map((directory) => [
        goTo(shortPath(directory, host), ask({ ...view.draft, directory })),
      ]);
      const other = goTo("📁 Another folder", browse(view.draft));
      return [view, { text: bold("Several projects match. Which one?"), buttons: [...buttons, [other]] }];
    }
    case "confirm":
      return [view, confirmCard(bot, visit.place, view.draft, host)];
    case "question": {
      const { directory, ...rest } = view.draft;
      if (directory === undefined) return draw(bot, visit, browse(rest), host);
      const card = await nextQuestion(bot, host, view.draft, directory);
      return card ? [view, card] : view.draft;
    }
  }
}

/** Shows a view in `messageId`, or at the foot of the topic. A draft that needs no more answers is launched. */
export async function showPicker(
  bot: Bot,
  visit: Visit,
  wanted: View,
  messageId: number | null,
  note?: string,
): Promise<void> {
  const { place } = visit;
  if (isLaunching(bot, place)) return;
  if (wanted.type === "menu" || wanted.type === "folders") {
    declineGuess(bot, place);
    // A command was meant for the shell of its own line. Anywhere else it is only text.
    for (const { id, kind } of bot.prompts.waiting(place))
      if (kind === "shell") bot.prompts.update(id, { kind: "message" });
  }
  const drawn = await draw(bot, visit, wanted, await bot.sessions.host());
  const earlier = pickers(bot).get(place)?.messageId;
  if (earlier && earlier !== messageId) await withdraw(bot, place, earlier);
  if (!Array.isArray(drawn)) return launch(bot, visit, drawn, messageId);

  const [view, { text, buttons = [] }] = drawn;
  pickers(bot).set(place, { messageId, view });
  const card = { text: lines(note, text, keptLine(bot, place)), buttons: [...buttons, [CANCEL]] };
  pickers(bot).set(place, { messageId: await present(bot, place, messageId, card), view });
}

/** Brings an unbound topic's picker to the foot of the topic, at the step that it had reached. */
export async function openPicker(bot: Bot, visit: Visit): Promise<void> {
  if (visit.place.threadId === GENERAL) throw refusal("A session needs a topic of its own. Open one first.");
  const view = pickers(bot).get(visit.place)?.view ?? MENU;
  const folder = view.type === "folders" ? view.path : view.type === "question" ? view.draft.directory : null;
  await showPicker(bot, visit, folder && !(await folderExists(bot, folder)) ? MENU : view, null);
}

/** Takes a path while the picker asks for a folder, and a single word while it asks for a branch. */
export async function answerByText(bot: Bot, incoming: Incoming): Promise<boolean> {
  const view = pickers(bot).get(incoming.place)?.view;
  const text = incoming.text.trim();
  if (view?.type === "folders" && /^(~$|~?\/)/.test(text)) {
    const [directory] = await bot.sessions.workspace.findProjects(text);
    if (!directory && /\s/.test(text)) return false;
    if (!directory) throw refusal(`There is no folder ${text}.`);
    await showPicker(bot, incoming, browse(view.draft, directory), null);
    return true;
  }
  if (view?.type !== "question" || !view.draft.directory || /\s/.test(text)) return false;
  const question = await nextQuestion(bot, await bot.sessions.host(), view.draft, view.draft.directory);
  if (!question?.takesBranch) return false;
  await showPicker(bot, incoming, ask({ ...view.draft, branch: text }), null);
  return true;
}

/** Closes the picker and gives its message, if it had one. */
export function closePicker(bot: Bot, place: Place): number | null {
  const messageId = pickers(bot).get(place)?.messageId ?? null;
  pickers(bot).delete(place);
  return messageId;
}
