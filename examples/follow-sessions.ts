// session-core with tmux and the providers, and nothing else: starts a shell, runs a command, prints its output.
import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createTmuxMultiplexer } from "@ccgram/multiplexer-tmux";
import type { ActionIntent } from "@ccgram/protocol";
import { createProviders } from "@ccgram/providers";
import { createSessionCore } from "@ccgram/session-core";
import { silentLogger } from "@ccgram/session-core/ports";

const { env } = process;
const home = homedir();
const directory = await mkdtemp(join(tmpdir(), "ccgram-example-"));
const sessions = await createSessionCore({
  directory,
  home,
  env,
  multiplexer: createTmuxMultiplexer({ env, sessionName: "example", logger: silentLogger }),
  providers: createProviders({
    env,
    home,
    stateDirectory: directory,
    shell: { promptMode: "wrap", marker: "ccgram" },
  }),
});

const { id } = await sessions.create({ directory: home, provider: "shell" });

async function act(intent: ActionIntent): Promise<void> {
  const { bindingVersion } = (await sessions.get(id))!;
  const receipt = await sessions.act(id, { id: randomUUID(), bindingVersion, ...intent });
  if (receipt.type === "refused") throw new Error(receipt.error.message);
}

while (!(await sessions.get(id))?.shell?.marked) await sleep(50);
let cursor = await sessions.openFeed(id, "end");
await act({ kind: "shell.run", data: { command: "echo $((6 * 7))" } });

// A cursor can be stored, and reading goes on from it after a restart.
for (let done = false; !done; await sleep(50)) {
  const page = await sessions.readFeed(id, cursor);
  cursor = page.cursor;
  for (const item of page.items) {
    if (item.type !== "shell") continue;
    console.log(`The shell printed ${item.output}`);
    done = true;
  }
}

await act({ kind: "session.close", data: {} });
await sessions.close();
await rm(directory, { recursive: true });
