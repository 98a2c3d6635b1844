import { basename } from "node:path";
import type { AgentInfo } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import type { Incoming } from "../inbox/incoming.js";
import type { Slot } from "../memory.js";
import { STALE_MS } from "../prompts/staleness.js";
import { dropPrompt } from "../prompts/waiting.js";
import { refusal } from "../refusals.js";
import { oneLine } from "../text/index.js";
import { findAgent, whyNotStartable } from "./agents.js";
import { ask, browse, type Draft, type View } from "./choice.js";
import { guesses } from "./guess.js";
import { folderExists, habitsOf } from "./habits.js";
import { showPicker } from "./picker.js";
import { parseTypedLine, type TypedLine } from "./typed-line.js";

const MAX_TITLE = 48;
const TITLE_WORDS = 4;
const MAX_CANDIDATES = 8;

const NORMAL_MODES = ["safe", "normal", "std"];

const typedStarts = (bot: Bot): Slot<number> => bot.memory.slot("start.typed", z.number());

/** After a crash the line comes again, to a topic that now has the session which it started. */
export const isSpentTypedStart = (bot: Bot, { place, messageId, topic }: Incoming): boolean =>
  topic !== null && typedStarts(bot).get(place) === messageId;

function modeOf(bot: Bot, agent: AgentInfo, word: string | null): Draft["mode"] {
  if (word === null) return agent.canYolo ? bot.settings.defaultMode : "normal";
  if (NORMAL_MODES.includes(word)) return "normal";
  if (word !== "yolo") throw refusal(`There is no mode "${word}". Use yolo or safe.`);
  if (!agent.canYolo) throw refusal(`${agent.label} has no YOLO mode.`);
  return "yolo";
}

interface Where {
  candidates: string[];
  instruction: string;
  /** The line named the folder in full. */
  exact: boolean;
  /** The word is only part of a project's name, and may as well begin the instruction. */
  guessed: boolean;
}

async function locate(bot: Bot, userId: number, line: TypedLine): Promise<Where> {
  const { project, branch, instruction } = line;
  if (project !== null) {
    const candidates = await bot.sessions.workspace.findProjects(project);
    const isPath = project === "~" || project.includes("/");
    const [first] = candidates;
    if (first) {
      const isPart = !isPath && basename(first).toLowerCase() !== project.toLowerCase();
      const guessed = isPart && branch === null && instruction !== "";
      return { candidates, instruction, exact: isPath || basename(first) === project, guessed };
    }
    if (isPath || branch !== null) throw refusal(`There is no ${isPath ? "folder" : "project"} ${project}.`);
  }
  const last = habitsOf(bot, userId).last?.directory;
  const candidates = last && (await folderExists(bot, last)) ? [last] : [];
  return { candidates, instruction: line.instructionWithProject, exact: false, guessed: false };
}

function titleOf(directory: string, instruction: string): string | undefined {
  const words = instruction.split(/\s+/, TITLE_WORDS).join(" ");
  return words ? oneLine(`${basename(directory)} · ${words}`, MAX_TITLE) : undefined;
}

/** A second line corrects the first, whose instruction would otherwise go in beside its own. */
function dropEarlierLine(bot: Bot, { place, messageId }: Incoming): void {
  const earlier = typedStarts(bot).get(place);
  const prompt = bot.prompts.waiting(place).find((each) => each.messageId === earlier);
  if (prompt && earlier !== messageId) dropPrompt(bot, prompt);
}

/** False if the text does not begin with an agent's name. */
export async function startByLine(bot: Bot, incoming: Incoming): Promise<boolean> {
  const line = parseTypedLine(incoming.text);
  const agent = line && findAgent(await bot.sessions.host(), line.agent);
  if (!line || !agent) return false;
  const problem = whyNotStartable(bot, agent);
  if (problem) throw refusal(problem);
  const mode = modeOf(bot, agent, line.mode);
  const { candidates, instruction, exact, guessed } = await locate(bot, incoming.userId, line);
  const [directory] = candidates;

  async function viewOf(draft: Draft): Promise<View> {
    if (directory === undefined) return browse(draft);
    if (candidates.length > 1) return { type: "projects", draft, paths: candidates.slice(0, MAX_CANDIDATES) };
    const repository = bot.settings.newTopicWorktrees && (await bot.sessions.workspace.repository(directory));
    const worktree = draft.worktree ?? (repository ? repository.worktreeProblem === null : false);
    const whole = { ...draft, directory, worktree, title: titleOf(directory, instruction) };
    // "bash is broken here" is a sentence, and must not run as a command.
    const isDoubtful = !agent?.chat && instruction !== "" && (!exact || incoming.late);
    const isStale = Date.now() - incoming.writtenAt > STALE_MS;
    return guessed || isDoubtful || isStale ? { type: "confirm", draft: whole } : ask(whole);
  }

  const branch = line.branch === null ? {} : { worktree: true, branch: line.branch };
  const view = await viewOf({ provider: agent.name, mode, workspaceId: null, ...branch });
  dropEarlierLine(bot, incoming);
  typedStarts(bot).set(incoming.place, incoming.messageId);
  const guess = { messageId: incoming.messageId, sentence: line.instructionWithProject, declined: false };
  if (guessed) guesses(bot).set(incoming.place, guess);
  else guesses(bot).delete(incoming.place);
  // Without a folder there is no card that shows the command, so a shell hands the text back.
  const kind = agent.chat || candidates.length !== 1 ? "message" : "shell";
  if (instruction) bot.prompts.submit({ ...incoming, text: instruction, kind });
  await showPicker(bot, incoming, view, null);
  return true;
}

/** An edit replaces what waits with the whole line, of which only the instruction is for the agent. */
export async function reviseTypedStart(
  bot: Bot,
  { place, messageId, userId, text }: Incoming,
): Promise<void> {
  const line = typedStarts(bot).get(place) === messageId ? parseTypedLine(text) : null;
  if (!line || !findAgent(await bot.sessions.host(), line.agent)) return;
  const located = await locate(bot, userId, line).catch(() => ({ ...line, guessed: false }));
  const guess = guesses(bot).get(place);
  const sentence = located.guessed ? line.instructionWithProject : located.instruction;
  // Nobody has been asked about a guess that the edit itself brings.
  const instruction = guess && !guess.declined ? located.instruction : sentence;
  if (guess) guesses(bot).set(place, { ...guess, sentence });
  const prompt = bot.prompts.waiting(place).find((each) => each.messageId === messageId);
  if (prompt && instruction) bot.prompts.update(prompt.id, { text: instruction });
  else if (prompt) dropPrompt(bot, prompt);
}
