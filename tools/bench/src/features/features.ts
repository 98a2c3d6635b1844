import { now, waitFor, type StandIn } from "@ccgram/agent-lab";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { nextLogged } from "../measure/uses.js";
import { FIRST_PROMPT, LAST_REPLY } from "../measure/workloads.js";
import { PATCHED, type Stage } from "./stage.js";

/** Claude Code takes no key in a dialog's first moments, and no person answers that quickly. */
const READING_MS = 300;
export const PROMPT_SIGN = "❯";

/** One use of a feature, as far as it is the same through every interface. */
export interface Trial {
  /** What the user types or picks. */
  input?: string;
  /** What an answer to a program must hold. */
  answer?: string;
  /** Where the clock stops at an effect and not at the answer: waits for it, and gives its moment. */
  effect?(): Promise<number>;
  tidy?(): Promise<unknown>;
}

export type Setting = (stage: Stage) => Trial | Promise<Trial>;

const rest = (stage: Stage): Promise<unknown> =>
  stage.session(stage.title, ({ status }) => status.state === "idle");

/** It ends in a word of its own. */
const words = ({ sizes }: Stage): string =>
  `${"Some more words. ".repeat(sizes.characters).slice(0, sizes.characters - 9)} ${randomUUID().slice(0, 8)}`;

export const lastWord = (text: string): string => text.slice(-8);

/** Stands for a file as an answer. */
export const sized = (bytes: number): string => `${bytes} bytes`;

async function tmuxEvent({ world: { tmux } }: Stage, hook: string): Promise<() => Promise<number>> {
  const channel = randomUUID();
  await tmux.run("set-hook", "-g", hook, `wait-for -S ${channel}`);
  // A client that is ended for taking too long succeeds too, but prints nothing.
  const seen = tmux.run("wait-for", channel, ";", "display-message", "-p", "seen").then(
    (printed) => printed && now(),
    () => 0,
  );
  return async () => (await seen) || Promise.reject(new Error(`tmux saw no ${hook}.`));
}

function nextAgent(stage: Stage): {
  effect(this: void): Promise<number>;
  started(this: void): Promise<StandIn>;
} {
  const { standIns } = stage.world;
  const known = new Set(standIns.all().map(({ pid }) => pid));
  const started = (): Promise<StandIn> =>
    waitFor("a new agent", () => standIns.all().find((each) => !known.has(each.pid) && each.log("start")[0]));
  return { started, effect: async () => (await started()).log("start")[0]?.atMs ?? NaN };
}

const starting: Setting = (stage) => {
  const { started, effect } = nextAgent(stage);
  const tidy = async (): Promise<unknown> => {
    await sleep(READING_MS);
    return stage.world.tmux.run("kill-window", "-t", String((await started()).log("start")[0]?.paneId));
  };
  return { input: `branch-${randomUUID().slice(0, 8)}`, effect, tidy };
};

/** Looking comes first, because acting adds to the conversation. */
export const FEATURES = {
  "List the sessions": () => ({ answer: "repository" }),
  "One session's details": ({ title }) => ({ answer: title }),
  "The newest messages": () => ({ answer: LAST_REPLY }),
  "Search, for a recent reply": () => ({ input: "last step", answer: LAST_REPLY }),
  "Search, for the first prompt": () => ({ input: FIRST_PROMPT, answer: FIRST_PROMPT }),
  "Past conversations": () => ({ answer: "Task " }),
  "The agent's commands": () => ({ answer: "task-1" }),
  "Browse folders": () => ({ answer: "app-0" }),
  "Find a project": () => ({ input: "app-", answer: "Workspace/app-" }),
  "The screen": () => ({ answer: PROMPT_SIGN }),
  "Open the live terminal": () => ({}),
  "List files": () => ({ answer: "data.bin" }),
  "Find a file": ({ lastFile }) => ({ input: lastFile, answer: lastFile }),
  "Fetch a file": ({ bytes }) => ({ input: "data.bin", answer: sized(bytes.length) }),
  "Uncommitted changes": () => ({ answer: PATCHED }),
  "The last turn's changes": () => ({ answer: PATCHED }),
  "A patch": () => ({ input: PATCHED, answer: "changed 0" }),
  "Upload a file": ({ bytes }) => ({ input: "upload.bin", answer: sized(bytes.length) }),
  async "A prompt, to Enter"(stage) {
    await rest(stage);
    return { input: words(stage), effect: nextLogged(stage.agent, "enter") };
  },
  async "A reply, to its last word"(stage) {
    await rest(stage);
    return { input: words(stage) };
  },
  async "An approval, to the agent"(stage) {
    await rest(stage);
    const input = `make ${randomUUID().slice(0, 8)}`;
    await stage.agent.asks(input);
    await stage.session(stage.title, ({ openRequests }) => openRequests.length > 0);
    await sleep(READING_MS);
    return { input, effect: nextLogged(stage.agent, "decision") };
  },
  async "An interrupt, to the agent"(stage) {
    await rest(stage);
    await stage.agent.works();
    await stage.session(stage.title, ({ status }) => status.state === "working");
    return { effect: nextLogged(stage.agent, "bytes") };
  },
  "A key, to the agent": ({ agent }) => ({ effect: nextLogged(agent, "bytes") }),
  "A key in the live terminal": () => ({}),
  async "A shell command, to its start"({ world }) {
    const file = await world.scratch.write(`ran-${randomUUID()}`, "");
    const effect = (): Promise<number> =>
      waitFor("the command", () => Number(readFileSync(file, "utf8")) * 1000);
    return { input: `echo $EPOCHREALTIME > ${file}`, effect };
  },
  "Split the window": async (stage) => ({
    effect: await tmuxEvent(stage, "after-split-window"),
    tidy: () => stage.world.tmux.run("kill-pane", "-a", "-t", stage.pane.id),
  }),
  async "Resume, to the agent running"(stage) {
    await rest(stage);
    const { sessionId } = stage.agent.conversation();
    await stage.pane.keys("C-u");
    await stage.pane.type("/exit");
    await stage.session(stage.title, ({ formerAgent }) => formerAgent);
    const { started, effect } = nextAgent(stage);
    async function tidy(): Promise<void> {
      stage.agent = await started();
      await stage.session(
        stage.title,
        ({ conversation, hold, formerAgent }) => conversation && !hold && !formerAgent,
      );
      await sleep(READING_MS);
    }
    return { input: sessionId, effect, tidy };
  },
  async "Rename a session"(stage) {
    const input = `name-${randomUUID().slice(0, 4)}`;
    const tidy = (): Promise<unknown> => stage.session((stage.title = input));
    return { input, effect: await tmuxEvent(stage, "after-rename-window"), tidy };
  },
  "A new session, to its agent running": starting,
  "The same in a new worktree": starting,
  async "Keep the shell that an agent left"(stage) {
    const title = `left-${randomUUID().slice(0, 4)}`;
    const { pane } = await stage.world.standIns.launch({ name: title });
    await stage.session(title, ({ hold }) => !hold);
    await sleep(READING_MS);
    await pane.type("/exit");
    await stage.session(title, ({ formerAgent }) => formerAgent);
    async function tidy(): Promise<void> {
      await stage.session(title, ({ formerAgent, shell }) => shell && !formerAgent);
      await pane.closeWindow();
    }
    return { input: title, tidy };
  },
  async "Close a session"(stage) {
    const title = `spare-${randomUUID().slice(0, 4)}`;
    // With a request open, it is first in every list.
    await (await stage.world.standIns.launch({ name: title })).asks("make");
    await stage.session(title, ({ openRequests }) => openRequests.length > 0);
    return { input: title, effect: await tmuxEvent(stage, "window-unlinked") };
  },
} satisfies Record<string, Setting>;

/** The user's last move, which is what is timed. It resolves with the answer, or with the moment that it came. */
export type Move = () => unknown;

/** Gets ready for the move. */
export type Way = (input: string) => Move | Promise<Move>;

export interface Ways {
  shared: Partial<Record<keyof typeof FEATURES, Way>>;
  /** What the other interfaces have no counterpart of, each with what its answer must hold. */
  own: Record<string, [way: Way, answer?: string]>;
}
