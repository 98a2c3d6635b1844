import type { Socket } from "node:net";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { quote, type Scratch } from "@ccgram/agent-lab";
import * as z from "zod";
import { listenForLines, type Listener } from "../listener.js";
import { startTerminals } from "../terminals.js";
import { Events, Subscriptions } from "./events.js";
import { createMethods } from "./methods.js";
import { Model, Refusal, type Pane } from "./model.js";

const Request = z.object({ id: z.string(), method: z.string(), params: z.looseObject({}) });
export type HerdrRequest = z.infer<typeof Request>;

export interface HerdrStandIn extends Listener {
  readonly socketPath: string;
  /** `INTEGRATION AGENT [ID]` reports a pane's conversation. With no id it reads a hook's payload. */
  readonly integration: string;
  readonly model: Model;
  readonly events: Events;
  /** The latest requests, and the latest lines that were sent back. */
  readonly traffic: { requests: HerdrRequest[]; replies: object[] };
  protocol: number;
  /** Stands between a request and its result: it may act first, change the result, or throw. */
  intercept: (request: HerdrRequest, serve: () => Promise<object>) => Promise<object>;
  /** Does what the user could do at the desk. */
  call(method: string, params: object): Promise<object>;
  /** Opens a pane at the desk, in a new workspace or beside another pane, and types a command there. */
  open(options: { label: string; cwd: string; command: string; beside?: Pane }): Promise<Pane>;
  setStatus(pane: Pane, status: Pane["status"]): void;
}

const KEPT_TRAFFIC = 5000;

/** Herdr's socket API at protocol 20, over real terminals. */
export async function startHerdr(scratch: Scratch): Promise<HerdrStandIn> {
  const { env } = scratch;
  const socketPath = join(scratch.root, "herdr.sock");
  const traffic: HerdrStandIn["traffic"] = { requests: [], replies: [] };
  const events = new Events((socket, line) => socket.write(encode(line)));
  const terminals = await startTerminals(env, () => model.detect());
  const model: Model = new Model(terminals, socketPath, (event, data) => events.emit(event, data));
  const methods = createMethods(model, env);

  function encode(line: object): Buffer {
    const text = JSON.stringify(line);
    if (traffic.replies.push(JSON.parse(text) as object) > KEPT_TRAFFIC) traffic.replies.shift();
    return Buffer.from(`${text}\n`);
  }

  async function call(name: string, params: object): Promise<object> {
    if (name === "ping") return { type: "pong", version: "0.8.2", protocol: standIn.protocol };
    await model.detect();
    return methods[z.enum(Object.keys(methods)).parse(name)]?.(params) ?? {};
  }

  async function answer(line: string, socket: Socket, more: boolean): Promise<object | null> {
    let id = "";
    try {
      const request = Request.parse(JSON.parse(line));
      if (traffic.requests.push(request) > KEPT_TRAFFIC) traffic.requests.shift();
      id = request.id;
      if (request.method !== "events.subscribe") {
        return { id, result: await standIn.intercept(request, () => call(request.method, request.params)) };
      }
      const { subscriptions } = Subscriptions.parse(request.params);
      for (const [index, subscription] of subscriptions.entries()) {
        id = `${request.id}:sub:${index}:probe`;
        if ("pane_id" in subscription) model.pane(subscription.pane_id);
      }
      socket.write(encode({ id: request.id, result: { type: "subscription_started" } }));
      if (more) socket.end();
      else events.subscribe(socket, subscriptions);
      return null;
    } catch (error) {
      const { message } = error as Error;
      if (error instanceof z.ZodError || error instanceof SyntaxError)
        return { id: "", error: { code: "invalid_request", message } };
      return { id, error: { code: error instanceof Refusal ? error.code : "internal_error", message } };
    }
  }

  async function serve(line: string, socket: Socket, more: boolean): Promise<void> {
    const reply = await answer(line, socket, more);
    if (!reply) return;
    // In two pieces, which may part in the middle of a character.
    const bytes = encode(reply);
    socket.write(bytes.subarray(0, bytes.length >> 1));
    await nextTurn();
    socket.end(bytes.subarray(bytes.length >> 1), () => socket.destroy());
  }

  const listener = await listenForLines(socketPath, (...request) => void serve(...request));
  const status = (running: boolean): string =>
    quote(
      JSON.stringify({
        server: { status: running ? "running" : "not_running", running, socket: socketPath },
      }),
    );
  await scratch.addScript(
    "herdr",
    `[ "$*" = "status --json" ] || exit 2\nif [ -S ${quote(socketPath)} ]; then echo ${status(true)}; else echo ${status(false)}; fi`,
  );

  const standIn: HerdrStandIn = {
    ...listener,
    socketPath,
    integration: await installHerdrIntegration(scratch),
    model,
    events,
    traffic,
    protocol: 20,
    intercept: (_request, result) => result(),
    call,
    async open({ label, cwd, command, beside }) {
      const pane = await model.openPane(beside?.tab ?? model.newTab(model.newWorkspace(label)), cwd);
      await pane.terminal.write({ type: "text", text: `${command}\r` });
      return pane;
    },
    setStatus(pane, agent_status) {
      pane.status = agent_status;
      events.emit("pane.agent_status_changed", {
        pane_id: pane.id,
        workspace_id: pane.tab.workspace.id,
        agent_status,
      });
    },
  };
  scratch.defer(async () => {
    await listener.goDown();
    await terminals.close();
  });
  return standIn;
}

/** A program that does what Herdr's integrations do. It works in a pane of the real Herdr too. */
export function installHerdrIntegration(scratch: Scratch): Promise<string> {
  const program = fileURLToPath(new URL("../../bin/herdr-integration.js", import.meta.url));
  return scratch.addScript("herdr-integration", `exec ${quote(process.execPath)} ${quote(program)} "$@"`);
}
