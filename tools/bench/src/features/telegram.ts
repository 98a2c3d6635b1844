import { now, waitFor } from "@ccgram/agent-lab";
import type { ChatMessage, Thread } from "@ccgram/telegram-emulator";
import { arrivalOf } from "../measure/telegram.js";
import { nextLogged } from "../measure/uses.js";
import { LAST_REPLY } from "../measure/workloads.js";
import { lastWord, type Move, type Way, type Ways } from "./features.js";
import type { Stage } from "./stage.js";

export async function throughTelegram(stage: Stage): Promise<Ways> {
  const { world } = stage;
  const { group } = world;
  const [topic, repository, shell] = [
    await group.waitForTopic(stage.title),
    await group.waitForTopic("repository"),
    await group.waitForTopic("shell"),
  ];
  const answered =
    (doing: () => unknown, text: string, method?: string): Move =>
    async () => {
      const sinceMs = now();
      await doing();
      return arrivalOf(world, text, { method, sinceMs });
    };
  const saying =
    (where: Thread, words: string, text: string, method = "sendMessage"): Way =>
    (input) =>
      answered(() => where.say(`${words} ${input}`.trim()), text, method);
  /** The newest message with this button. */
  const cardWith = (where: Thread, label: string, text = ""): Promise<ChatMessage> =>
    waitFor(label, () =>
      where
        .messages()
        .findLast(
          (card) => card.text.includes(text) && card.keyboard.flat().some((key) => key.text.includes(label)),
        ),
    );
  async function pressing(where: Thread, label: string, text?: string): Promise<Move> {
    const card = await cardWith(where, label, text);
    return () => where.press(card, label);
  }
  const ask = (where: Thread, words: string, text: string): unknown =>
    answered(() => where.say(words), text)();
  async function tap(where: Thread, label: string, text: string): Promise<unknown> {
    return answered(await pressing(where, label), text)();
  }
  async function unbinding(): Promise<Move> {
    const spare = await world.startAgent();
    return async () => {
      const atMs = await answered(() => spare.topic.say("/unbind"), "Unbound.")();
      await spare.pane.closeWindow();
      return atMs;
    };
  }
  function starting(line: string): Move {
    const fresh = group.createTopic("new");
    return () => fresh.say(line);
  }

  return {
    shared: {
      "List the sessions": saying(topic, "/sessions", "Claude"),
      "One session's details": saying(topic, "/agent", "Claude in"),
      "The newest messages": saying(topic, "/history", LAST_REPLY),
      "Past conversations": saying(topic, "/resume", "Resume which"),
      async "The agent's commands"() {
        await ask(topic, "/commands", "☰");
        return async () => {
          const atMs = await answered(await pressing(topic, "Claude commands"), "Agent commands")();
          await tap(topic, "Back", "☰ Claude");
          return atMs;
        };
      },
      async "Browse folders"() {
        const fresh = group.createTopic("new");
        await ask(fresh, "/bind", "What should run here?");
        return answered(await pressing(fresh, "New session"), "Which folder?");
      },
      "Find a project": (name) => answered(starting(`claude ${name}`), "Several projects match."),
      "The screen": saying(topic, "/screenshot", "", "sendPhoto"),
      "Open the live terminal": () => async () => {
        const atMs = await answered(() => topic.say("/live"), "", "sendPhoto")();
        await topic.tap("Stop");
        return atMs;
      },
      "List files": saying(repository, "/send", "📁"),
      "Find a file": (name) => answered(() => repository.say(`/send *${name}`), "1 file"),
      "Fetch a file": saying(repository, "/send", "", "sendDocument"),
      "Uncommitted changes": saying(repository, "/diff tree", "Working tree"),
      "The last turn's changes": saying(repository, "/diff", "Last turn"),
      "A patch": async () => answered(await pressing(repository, "file-0.txt"), "Reply to comment."),
      "Upload a file": (name) => () => {
        const entered = nextLogged(stage.agent, "enter");
        topic.sendFile("document", { bytes: stage.bytes, name, caption: "[[quiet]]" });
        return entered();
      },
      "A prompt, to Enter": (text) => () => topic.paste(text),
      "A reply, to its last word": (text) => answered(() => stage.agent.says(text), lastWord(text)),
      "An approval, to the agent": (command) => pressing(topic, "Yes", command),
      "An interrupt, to the agent": () => pressing(topic, "Esc", "⏳"),
      async "A key, to the agent"() {
        await ask(topic, "/toolbar", "toolbar");
        return pressing(topic, "Think");
      },
      "A shell command, to its start": (command) => () => shell.say(`!${command}`),
      "Split the window": () => () => topic.say("/split"),
      "Resume, to the agent running": () => pressing(topic, "Resume", "has exited"),
      "Rename a session": (title) => () => topic.rename(title),
      "A new session, to its agent running": () => starting(`claude ${world.scratch.project}`),
      "The same in a new worktree": (branch) => starting(`claude ${stage.repository} @${branch}`),
      "Keep the shell that an agent left": async (title) =>
        answered(await pressing(await group.waitForTopic(title), "Use the shell"), "talks to the shell"),
      async "Close a session"(title) {
        await group.waitForTopic(title);
        await ask(group.general, "/sessions", title);
        await tap(group.general, title, title);
        await tap(group.general, "Kill", "Close the terminal");
        return pressing(group.general, "Kill and delete");
      },
    },
    own: {
      "`/start`": [saying(topic, "/start", "Each topic")],
      "`/commands`": [() => answered(() => topic.say("/commands"), "☰")],
      "`/last`": [saying(topic, "/last", LAST_REPLY)],
      "`/recall`": [saying(repository, "/recall", "Tap one")],
      "`/verbose`": [saying(repository, "/verbose batched", "Tool calls")],
      "`/toolcalls`": [saying(repository, "/toolcalls default", "Tool calls")],
      "`/sync`": [saying(group.general, "/sync", "live terminal")],
      "`/dashboard`": [saying(topic, "/dashboard", "The dashboard of")],
      "`/restore`": [saying(topic, "/restore", "has not ended")],
      "`/unbind`": [unbinding],
      "`/bind`": [() => saying(group.createTopic("new"), "/bind", "What should run here?")("")],
    },
  };
}
