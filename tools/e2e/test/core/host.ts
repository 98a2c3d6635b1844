import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createScratch, waitFor } from "@ccgram/agent-lab";
import { openCore } from "@ccgram/embedded-core";
import type { ActionIntent } from "@ccgram/protocol";
import type { CoreEvent, FeedItem, FeedStart } from "@ccgram/session-core";
import type { Multiplexer } from "@ccgram/session-core/ports";

let lastMs = 0;

/** A reply as Claude Code writes it. Each is later than the one before. */
export function reply(text: string, atMs = (lastMs = Math.max(lastMs + 1, Date.now()))) {
  const message = {
    id: randomUUID(),
    role: "assistant",
    model: "m",
    content: [{ type: "text", text }],
    stop_reason: "end_turn",
  };
  return `${JSON.stringify({ type: "assistant", uuid: randomUUID(), timestamp: new Date(atMs).toISOString(), message })}\n`;
}

const line = (item: FeedItem) =>
  "text" in item ? item.text : item.type === "ended" ? `<${item.what} ended>` : `<${item.type}>`;

/** A program that embeds the core over real tmux. Its agents only sit there: the test writes their files. */
export async function startHost(adjust?: (multiplexer: Multiplexer) => Multiplexer) {
  const scratch = await createScratch();
  const { home } = scratch;
  const events: CoreEvent[] = [];
  const open = (directory = join(home, ".host")) => openCore(scratch, directory, { multiplexer: adjust });
  await scratch.tmux.openWindow({ name: "_keep" });

  const host = {
    scratch,
    events,
    open,
    core: await open(),
    async restart(meanwhile: () => unknown = () => {}) {
      await host.core.close();
      await meanwhile();
      host.core = await open();
      host.core.subscribe((event) => void events.push(event));
    },
    async agent(name: string, history = "") {
      const pane = await scratch.tmux.openWindow({
        name,
        command: `bash -c 'echo $$ >~/${name}.pid; exec -a claude tee ~/${name}.typed' >/dev/null`,
      });
      const pid = await waitFor("the agent", async () =>
        Number((await scratch.run("cat", [join(home, `${name}.pid`)])).stdout),
      );
      const agent = {
        pane,
        pid,
        path: "",
        id: "",
        /** Starts another conversation, as `/clear` does, or resumes one. */
        converse(id: string = randomUUID(), content = "") {
          agent.path = join(
            home,
            ".claude/projects",
            scratch.project.replace(/[^a-zA-Z0-9]/g, "-"),
            `${id}.jsonl`,
          );
          if (content) agent.write(content);
          const file = join(home, ".claude/sessions", `${pid}.json`);
          mkdirSync(dirname(file), { recursive: true });
          writeFileSync(
            `${file}.new`,
            JSON.stringify({
              pid,
              sessionId: id,
              cwd: scratch.project,
              status: "idle",
              startedAt: Date.now(),
            }),
          );
          renameSync(`${file}.new`, file);
          return id;
        },
        write(content: string, path: string = agent.path) {
          mkdirSync(dirname(path), { recursive: true });
          appendFileSync(path, content);
        },
        typed: async () => (await scratch.run("cat", [join(home, `${name}.typed`)])).stdout,
        session: async () => (await host.core.get(agent.id))!,
        bound: () =>
          waitFor("the binding", async () =>
            (await host.core.diagnostics()).some(({ transcript }) => transcript?.path === agent.path),
          ),
        act: async (intent: ActionIntent, id: string = randomUUID()) =>
          host.core.act(agent.id, { id, bindingVersion: (await agent.session()).bindingVersion, ...intent }),
      };
      agent.converse(undefined, history);
      await agent.bound();
      agent.id = (await host.core.list()).find(({ title }) => title === name)!.id;
      return agent;
    },
    /** A reader with a cursor of its own, which takes one item at a time. */
    async reader(sessionId: string, from: FeedStart = "start") {
      let cursor = await host.core.openFeed(sessionId, from);
      const lines: string[] = [];
      return async () => {
        for (let atEnd = false; !atEnd;) {
          const page = await host.core.readFeed(sessionId, cursor, 1);
          lines.push(...page.items.map(line));
          ({ cursor, atEnd } = page);
        }
        return [...lines];
      };
    },
    [Symbol.asyncDispose]: () => scratch.close(),
  };
  host.core.subscribe((event) => void events.push(event));
  scratch.defer(() => host.core.close());
  return host;
}
