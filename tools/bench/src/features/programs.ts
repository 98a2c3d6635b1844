import type { Client } from "@ccgram/client";
import { MAIN_PANE, type ActionIntent, type SearchResults, type Session } from "@ccgram/protocol";
import type { Sessions } from "@ccgram/session-core";
import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { nextText } from "../measure/texts.js";
import { nextLogged } from "../measure/uses.js";
import { FIRST_PROMPT } from "../measure/workloads.js";
import { lastWord, PROMPT_SIGN, sized, type Move, type Ways } from "./features.js";
import type { Stage } from "./stage.js";

/** What the API's client and the library have in common. */
interface Program extends Pick<
  Sessions,
  "history" | "terminal" | "commands" | "create" | "relaunch" | "keepShell"
> {
  act(session: Session, intent: ActionIntent): Promise<unknown>;
  search(id: string, text: string, before?: string): Promise<SearchResults>;
  attach(id: string, onData: (data: string) => void): Promise<{ write(data: string): void; close(): void }>;
  /** Gives the way to stop. */
  listen(onEvent: (event: object) => void): Promise<() => void>;
}

async function commonWays(stage: Stage, program: Program): Promise<Ways["shared"]> {
  const { id } = await stage.session();
  const { project } = stage.world.scratch;
  async function acting(intent: ActionIntent, title?: string): Promise<Move> {
    const session = await stage.session(title);
    return () => program.act(session, intent);
  }
  async function searchAll(text: string, before?: string): Promise<unknown> {
    const { matches, prevCursor } = await program.search(id, text, before);
    return matches.length === 0 && prevCursor ? searchAll(text, prevCursor) : matches;
  }
  return {
    "The newest messages": () => () => program.history(id),
    "Search, for a recent reply": (text) => () => program.search(id, text),
    "Search, for the first prompt": (text) => () => searchAll(text),
    "The agent's commands": () => () => program.commands(id),
    "The screen": () => () => program.terminal(id),
    "Open the live terminal": () => async () => {
      const screen = nextText(PROMPT_SIGN);
      const viewer = await program.attach(id, screen.see);
      return screen.arrival().finally(() => viewer.close());
    },
    "A prompt, to Enter": (text) => acting({ kind: "message.send", data: { text } }),
    async "A reply, to its last word"(text) {
      const word = nextText(lastWord(text));
      const stop = await program.listen((event) => word.see(JSON.stringify(event)));
      return () => stage.agent.says(text).then(word.arrival).finally(stop);
    },
    async "An approval, to the agent"() {
      const requestId = (await stage.session()).openRequests[0]?.id ?? "";
      return acting({ kind: "request.respond", data: { requestId, answer: "Yes" } });
    },
    "An interrupt, to the agent": () => acting({ kind: "run.interrupt", data: {} }),
    "A key, to the agent": () => acting(LEFT),
    async "A key in the live terminal"() {
      const screen = nextText(PROMPT_SIGN);
      const viewer = await program.attach(id, screen.see);
      await screen.arrival();
      return async () => {
        const typed = nextLogged(stage.agent, "bytes");
        viewer.write("a");
        return typed().finally(() => viewer.close());
      };
    },
    "A shell command, to its start": (command) => acting({ kind: "shell.run", data: { command } }, "shell"),
    "Split the window": () => acting({ kind: "terminal.split", data: {} }),
    "Resume, to the agent running": (conversationId) => () =>
      program.relaunch(id, { id: randomUUID(), from: { type: "resume", conversationId } }),
    "Rename a session": (title) => acting({ kind: "session.rename", data: { title } }),
    "A new session, to its agent running": () => () =>
      program.create({ provider: "claude", directory: project }),
    "The same in a new worktree": (branch) => () =>
      program.create({ provider: "claude", directory: stage.repository, worktree: true, branch }),
    async "Keep the shell that an agent left"(title) {
      const left = await stage.session(title);
      return () => program.keepShell(left.id);
    },
    "Close a session": (title) => acting({ kind: "session.close", data: {} }, title),
  };
}

const LEFT: ActionIntent = { kind: "terminal.key", data: { keys: ["Left"] } };
const PAGE = 20;
const ignore = (): void => {};

export async function throughApi(stage: Stage): Promise<Ways> {
  const client: Client = stage.world.client;
  const [{ id }, { id: repository }] = [await stage.session(), await stage.session("repository")];
  const blob = new Blob([stage.bytes]);
  const upload = await client.upload(blob, "upload.bin");
  const { actionId } = await client.act(await stage.session(), LEFT);
  const common = await commonWays(stage, {
    ...client,
    search: (session, q, before) => client.search(session, { q, limit: PAGE, before }),
    attach: (session, onData) =>
      client.attach(session, MAIN_PANE, { onData, onSize: ignore, onClose: ignore }),
    listen: (onEvent) =>
      new Promise((resolve) => {
        const stream = client.stream({
          onEvent,
          onConnection: (state) => state === "online" && resolve(() => stream.close()),
        });
      }),
  });
  return {
    shared: {
      ...common,
      "List the sessions": () => () => client.sessions(),
      "One session's details": () => () => client.session(id),
      "Past conversations": () => () => client.conversations({ provider: "claude" }),
      "Browse folders": () => () => client.folders(),
      "Find a project": (query) => () => client.projects(query),
      "List files": () => () => client.files(repository),
      "Find a file": (q) => () => client.files(repository, { q }),
      "Fetch a file": (path) => async () => sized((await client.file(repository, path)).size),
      "Uncommitted changes": () => () => client.changes(repository, "tree"),
      "The last turn's changes": () => () => client.changes(repository, "turn"),
      async "A patch"(path) {
        const { revision } = await client.changes(repository, "turn");
        return () => client.patch(repository, revision, path);
      },
      "Upload a file": (name) => async () => sized((await client.upload(blob, name)).size),
    },
    own: {
      "`/meta`": [() => () => client.meta(), "ccgram/1"],
      "`/host`": [() => () => client.host(), "claude"],
      "`/repository`": [() => () => client.repository(stage.repository), stage.repository],
      "An action's receipt": [() => () => client.receipt(actionId), '"sent"'],
      "`/uploads/{id}`": [() => async () => sized((await client.download(upload.id)).size), sized(blob.size)],
    },
  };
}

export async function throughLibrary(stage: Stage, core: Sessions): Promise<Ways> {
  const { workspace } = core;
  const [{ id }, { id: repository }] = [await stage.session(), await stage.session("repository")];
  const common = await commonWays(stage, {
    ...core,
    async act({ id: target, bindingVersion }, intent) {
      const receipt = await core.act(target, { ...intent, id: randomUUID(), bindingVersion });
      if (receipt.type === "refused") throw new Error(receipt.error.message);
    },
    search: (session, text, before) => core.search(session, { text, limit: PAGE, before }),
    attach: (session, onData) => core.attach(session, MAIN_PANE, { onData, onClose: ignore }),
    listen: async (onEvent) => core.subscribe(onEvent),
  });
  const actionId = randomUUID();
  await core.act(id, { ...LEFT, id: actionId, bindingVersion: (await stage.session()).bindingVersion });
  const start = await core.openFeed(id, { path: stage.agent.conversation().transcript, offset: 0 });
  return {
    shared: {
      ...common,
      "List the sessions": () => () => core.list(),
      "One session's details": () => () => core.get(id),
      "Past conversations": () => () => core.pastConversations({ provider: "claude" }),
      "Browse folders": () => () => workspace.folders(),
      "Find a project": (query) => () => workspace.findProjects(query),
      "List files": () => () => workspace.listFiles(repository),
      "Find a file": (query) => () => workspace.findFiles(repository, query),
      "Fetch a file": (path) => async () => sized((await workspace.readFile(repository, path)).bytes.length),
      "Uncommitted changes": () => () => workspace.changes(repository, "tree"),
      "The last turn's changes": () => () => workspace.changes(repository, "turn"),
      async "A patch"(path) {
        const { revision } = await workspace.changes(repository, "turn");
        return () => workspace.patch(repository, revision, path);
      },
      "Upload a file": (name) => async () => {
        const saved = await workspace.saveFile(id, name, stage.bytes);
        return sized(statSync(join(stage.world.scratch.project, saved)).size);
      },
    },
    own: {
      "`host`": [() => () => core.host(), "claude"],
      "`list`, afresh": [() => () => core.list({ refresh: true }), "repository"],
      "`repository`": [() => () => workspace.repository(stage.repository), stage.repository],
      "`readFeed`, from the start": [() => () => core.readFeed(id, start), FIRST_PROMPT],
      "`backlog`, from the start": [() => () => core.backlog(id, start), '"oldestTime":"'],
      "`receipt`": [() => () => core.receipt(actionId), '"sent"'],
      "`isAtDesk`": [() => () => core.isAtDesk(id), "false"],
    },
  };
}
