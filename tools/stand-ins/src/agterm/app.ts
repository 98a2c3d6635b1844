import type { Socket } from "node:net";
import { join } from "node:path";
import { now, type Scratch } from "@ccgram/agent-lab";
import * as z from "zod";
import { listenForLines, type Listener } from "../listener.js";
import { lastLines, startTerminals, type Terminal } from "../terminals.js";
import { match, Model, type Session, type Workspace } from "./model.js";
import { runCommandLine } from "./command-line.js";
import { installRelayed } from "./relay.js";

const BACKLOG = 8;
const Request = z.object({
  cmd: z.string(),
  target: z.string().default("active"),
  args: z
    .object({
      window: z.string(),
      workspace: z.string(),
      "workspace-name": z.string(),
      "create-workspace": z.boolean(),
      pane: z.string(),
      lines: z.string(),
      all: z.boolean(),
      text: z.string(),
      cwd: z.string(),
      name: z.string(),
      "no-select": z.boolean(),
      after: z.int(),
    })
    .partial()
    .default({}),
});
export type AgtermRequest = z.infer<typeof Request>;

export interface AgtermStandIn extends Listener {
  readonly socketPath: string;
  readonly model: Model;
  /** Every `session type` that was accepted. */
  readonly typed: { session: string; pane: string; text: string; atMs: number }[];
  /** While true, a new session gets no terminal. `model.openPane` gives it one later. */
  displayAsleep: boolean;
  /** Stands between a request and its result: it may act first, hang, change the result, or throw. */
  intercept: (request: AgtermRequest, serve: () => Promise<object>) => Promise<object>;
  /** Opens a session at the desk, by default in the `ccgram` workspace, and types a command there. */
  open(options: { name: string; cwd: string; command: string; workspace?: Workspace }): Promise<Session>;
  setStatus(session: Session, status: Session["status"], pane?: "left" | "right"): void;
}

/** agterm 0.28 behind an `agtermctl` program, over real terminals. It starts with one window and one workspace. */
export async function startAgterm(scratch: Scratch): Promise<AgtermStandIn> {
  const { env, root, bin } = scratch;
  const socketPath = join(root, "agterm.sock");
  const terminals = await startTerminals(env, () => model.reap());
  const model: Model = new Model(terminals, socketPath);
  model.addWorkspace(model.addWindow(), "Default");

  function paneOf(session: Session, side: string): Terminal {
    if (side === "scratch") throw new Error("session has no scratch terminal");
    if (side !== "left" && side !== "right") throw new Error(`invalid pane: ${side}`);
    const terminal = session[side];
    if (!terminal) throw new Error(side === "left" ? "session not realized" : "session has no split pane");
    return terminal;
  }

  function workspaceFor(args: AgtermRequest["args"]): Workspace {
    const window = model.window(args.window);
    const name = args["workspace-name"];
    if (!name)
      return match(
        "workspace",
        args.workspace ?? "active",
        args.workspace ? window.workspaces : window.workspaces.slice(0, 1),
      );
    const known = window.workspaces.find((workspace) => workspace.name === name);
    if (!known && !args["create-workspace"])
      throw new Error(`no workspace named "${name}" (pass --create-workspace to add it)`);
    return known ?? model.addWorkspace(window, name);
  }

  const commands: Record<string, (request: AgtermRequest) => Promise<object>> = {
    version: async () => ({ app: { version: "0.28.0" } }),
    events: async ({ args }) => ({
      events: model.events.slice(args.after ?? Infinity),
      next: model.events.length,
    }),
    "window.list": async () => {
      const front = model.windows.find(({ open }) => open);
      return {
        windows: model.windows.map(({ id, open }, index) => ({
          id,
          name: `Window ${index + 1}`,
          open,
          active: id === front?.id,
        })),
      };
    },
    async tree({ args }) {
      const workspaces = model.window(args.window).workspaces.map(async ({ id, name, sessions }, index) => ({
        id,
        name,
        active: index === 0,
        sessions: await Promise.all(sessions.map((session) => model.sessionRecord(session))),
      }));
      return { tree: { workspaces: await Promise.all(workspaces) } };
    },
    async "session.text"({ target, args }) {
      const session = model.session(target);
      const terminal = paneOf(session, args.pane ?? (session.right ? "right" : "left"));
      const text = await terminal.read({ scrollbackLines: args.lines || args.all ? Infinity : 0 });
      return { text: lastLines(text, Number(args.lines ?? Infinity)) };
    },
    async "session.type"({ target, args: { pane = "left", text = "" } }) {
      const session = model.session(target);
      if (text.includes("\0")) throw new Error("text must not contain a NUL byte");
      await paneOf(session, pane).write({ type: "text", text: text.replace(/\r?\n/g, "\r") });
      standIn.typed.push({ session: session.id, pane, text, atMs: now() });
      session.status = undefined;
      return { id: session.id };
    },
    async "session.new"({ args }) {
      const session = model.addSession(workspaceFor(args), args.cwd ?? env["HOME"] ?? "/", args.name);
      if (!standIn.displayAsleep) await model.openPane(session, "left");
      return { id: session.id };
    },
    async "session.rename"({ target, args }) {
      const session = model.session(target);
      session.name = args.name?.replace(/\p{Cc}/gu, "").trim();
      model.log("tree.changed", session);
      return { id: session.id };
    },
    async "session.close"({ target }) {
      const session = model.session(target);
      await model.close(session);
      return { id: session.id };
    },
  };

  async function answer(line: string): Promise<object> {
    try {
      const request = Request.parse(JSON.parse(line));
      const command = commands[request.cmd];
      if (!command) throw new Error(`invalid request: ${request.cmd}`);
      await model.reap();
      return { ok: true, result: await standIn.intercept(request, () => command(request)) };
    } catch (error) {
      return { ok: false, error: (error as Error).message };
    }
  }

  // One call at a time. Node accepts every connection, so the command line turns this word into the refusal.
  let turn: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  function enqueue(line: string, socket: Socket): void {
    if (waiting > BACKLOG) return void socket.end("refused");
    waiting++;
    turn = turn.then(async () => {
      socket.end(`${JSON.stringify(await answer(line))}\n`, () => socket.destroy());
      waiting--;
    });
  }

  const listener = await listenForLines(socketPath, enqueue);
  const stopRelay = await installRelayed(
    join(bin, "agtermctl"),
    join(root, "agtermctl.sock"),
    runCommandLine,
  );
  const standIn: AgtermStandIn = {
    ...listener,
    socketPath,
    model,
    typed: [],
    displayAsleep: false,
    intercept: (_request, result) => result(),
    async open({
      name,
      cwd,
      command,
      workspace = workspaceFor({ "workspace-name": "ccgram", "create-workspace": true }),
    }) {
      const session = model.addSession(workspace, cwd, name);
      await (await model.openPane(session, "left")).write({ type: "text", text: `${command}\r` });
      return session;
    },
    setStatus(session, status, statusPane) {
      Object.assign(session, { status, statusPane });
      model.log("status", session);
    },
  };
  scratch.defer(async () => {
    stopRelay();
    await listener.goDown();
    await terminals.close();
  });
  return standIn;
}
