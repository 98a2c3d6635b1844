import type { HostInfo } from "@ccgram/protocol";
import type { Bot } from "../bot.js";
import type { Button } from "../buttons/kinds.js";
import { rowsOf, type Card } from "../cards.js";
import { bold, code, lines } from "../text/index.js";
import { shortPath } from "../wording.js";
import { startableAgents } from "./agents.js";
import { ask, goTo, type Draft } from "./choice.js";

/** Telegram takes 100 buttons in all. */
const MAX_WORKSPACES = 60;

interface Asking {
  bot: Bot;
  host: HostInfo;
  draft: Draft;
  directory: string;
  answer: (label: string, change: Draft) => Button;
}

/** Null when the question does not apply, or has been answered. */
type Question = (asking: Asking) => Promise<Card | null> | Card | null;

const branch: Question = async ({ bot, draft, directory, answer }) => {
  if (draft.worktree !== undefined) return null;
  const repository = await bot.sessions.workspace.repository(directory, draft.title);
  if (!repository || repository.worktreeProblem !== null) return null;
  const name = draft.branch ?? repository.suggestedBranch;
  return {
    text: lines(
      bold("Which branch?"),
      "A worktree is a separate copy on a new branch. Send a name to change its branch.",
      repository.dirty && "⚠️ Uncommitted changes are not copied to a worktree.",
    ),
    buttons: [
      [answer(`Stay on ${repository.branch}`, { worktree: false })],
      [answer(`🌿 New worktree: ${name}`, { worktree: true, branch: name })],
    ],
  };
};

const workspace: Question = async ({ bot, host, draft, answer }) => {
  const { workspaces, nativeWorktrees } = host.backend.capabilities;
  if (draft.workspaceId !== undefined || !workspaces || (draft.worktree && nativeWorktrees)) return null;
  const choices = (await bot.sessions.backendWorkspaces()).slice(0, MAX_WORKSPACES);
  if (choices.length === 0) return null;
  const buttons = choices.map(({ id, name }) => answer(name, { workspaceId: id }));
  return {
    text: bold("Which workspace?"),
    buttons: [...rowsOf(buttons, 2), [answer("Skip", { workspaceId: null })]],
  };
};

const agent: Question = ({ bot, host, draft, answer }) => {
  if (draft.provider !== undefined) return null;
  const buttons = startableAgents(bot, host).map(({ name, label }) => answer(label, { provider: name }));
  return {
    text:
      buttons.length > 0 ? bold("Which agent?") : "No agent can be started. Run ccgram doctor to see why.",
    buttons: rowsOf(buttons, 2),
  };
};

const mode: Question = ({ host, draft, answer }) => {
  const chosen = host.agents.find(({ name }) => name === draft.provider);
  if (draft.mode !== undefined || !chosen?.canYolo) return null;
  return {
    text: lines(
      bold("Which mode?"),
      `In YOLO, ${chosen.label} runs commands and edits files without asking.`,
    ),
    buttons: [[answer("✅ Standard", { mode: "normal" }), answer("🎲 YOLO", { mode: "yolo" })]],
  };
};

/** Null when nothing is left to ask. */
export async function nextQuestion(
  bot: Bot,
  host: HostInfo,
  draft: Draft,
  directory: string,
): Promise<(Card & { takesBranch: boolean }) | null> {
  if (draft.again || draft.resume) return null;
  const answer = (label: string, change: Draft): Button => goTo(label, ask({ ...draft, ...change }));
  for (const question of [branch, workspace, agent, mode]) {
    const card = await question({ bot, host, draft, directory, answer });
    if (!card) continue;
    const text = lines(card.text, code(shortPath(directory, host)));
    return { ...card, text, takesBranch: question === branch };
  }
  return null;
}
