import { join } from "node:path";
import { createScratch, waitFor, type Pane } from "@ccgram/agent-lab";
import { openCore } from "@ccgram/embedded-core";
import { EMPTY_PART, type Message, type ServerFrame, type SessionEvent } from "@ccgram/protocol";
import type { Sessions } from "@ccgram/session-core";
import { openDevices, serveApi, type ServeOptions } from "../src/index.js";
import { wire } from "./wire.js";

/** The real core on a private tmux server, with one shell session. */
export async function startDesk() {
  const scratch = await createScratch();
  const firstPane = await scratch.tmux.openWindow({ name: "desk" });
  const core = await openCore(scratch, join(scratch.home, ".ccgram"));
  let stopped: Promise<void> | undefined;
  const stopCore = () => (stopped ??= core.close());
  scratch.defer(stopCore);

  // Floods and exact counts need events on demand, so tests can add theirs to the core's.
  const listeners = new Set<(event: SessionEvent) => unknown>();
  const coreWith = (changes: Partial<Sessions>): Sessions => ({ ...core, ...changes });
  const publishedOnly = coreWith({
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  });
  const sessions = coreWith({
    subscribe(listener) {
      const stops = [core.subscribe(listener), publishedOnly.subscribe(listener)];
      return () => stops.forEach((stop) => stop());
    },
  });

  const openShell = async (name: string) => shellIn(await scratch.tmux.openWindow({ name }), name);

  async function shellIn(pane: Pane, name: string) {
    await pane.waitFor("$");
    const session = await waitFor(`the session ${name}`, async () =>
      (await core.list({ refresh: true })).find((one) => one.title === name && one.provider === "shell"),
    );
    return { pane, id: session.id, current: async () => (await core.get(session.id))! };
  }

  const shell = await shellIn(firstPane, "desk");
  let servers = 0;

  /** A server with a state folder of its own and one paired device. */
  async function serve(options: Partial<ServeOptions> = {}) {
    const directory = options.directory ?? join(scratch.root, `api-${servers++}`);
    const listen = [{ host: "127.0.0.1", port: 0 }];
    const server = await serveApi({ sessions, directory, version: "9.9.9", listen, ...options });
    const devices = openDevices(directory);
    const url = server.urls[0]!;
    const pair = (name: string) => {
      const pairing = devices.pair(devices.createCode(), name)!;
      return { ...pairing, ...wire(url, pairing.deviceToken) };
    };
    return {
      server,
      url,
      directory,
      devices,
      pair,
      phone: pair("Phone"),
      stranger: wire(url),
      async [Symbol.asyncDispose]() {
        await server.close();
        devices.close();
      },
    };
  }

  function publish(id: string, { sessionId = shell.id, text = "" } = {}) {
    const data: Message = {
      id,
      revision: 1,
      conversationId: "published",
      role: "agent",
      time: null,
      complete: true,
      parts: [{ ...EMPTY_PART, id: `${id}#0`, type: "text", text }],
      actionId: null,
      phase: null,
    };
    for (const listener of listeners) listener({ type: "message.upsert", sessionId, data });
  }

  return {
    scratch,
    stopCore,
    sessions,
    publishedOnly,
    shell,
    openShell,
    serve,
    publish,
    subscribers: () => listeners.size,
  };
}

export type Desk = Awaited<ReturnType<typeof startDesk>>;

export const publishedIn = (frames: readonly ServerFrame[]) =>
  frames.flatMap((frame) =>
    frame.type === "message.upsert" && frame.data.conversationId === "published" ? [frame.data.id] : [],
  );

export const numbered = (count: number) => Array.from({ length: count }, (_, index) => `m${index}`);
