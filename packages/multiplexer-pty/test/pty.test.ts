import { createScratch } from "@ccgram/agent-lab";
import { paneOf, probeProgram } from "@ccgram/backend-contract";
import { silentLogger as logger } from "@ccgram/session-core/ports";
import { expect, test } from "vitest";
import { createPtyMultiplexer } from "../src/index.js";

test("the built-in terminal answers a program once, keeps up with a flood, and follows the shell", async () => {
  await using scratch = await createScratch();
  const multiplexer = createPtyMultiplexer({ env: { ...scratch.env, TMUX_PANE: "%1" }, logger });
  scratch.defer(() => multiplexer.stop());
  const target = await multiplexer.create({
    directory: scratch.project,
    name: "t",
    command: null,
    env: {},
    tag: "t",
  });
  const pane = paneOf(target);
  const type = (text: string) => multiplexer.write(pane, { type: "text", text });
  const screen = async (options = {}) => (await multiplexer.capture(pane, options)).text;

  await type(
    `cd /; seq 100000; printf '%0200d\\n' 7; printf '\\033[1;38;2;1;2;3;104m漢 \\033[0m[%s]\\n' "$TMUX_PANE"\r`,
  );
  await expect.poll(screen).toContain("漢 []");
  expect(await screen({ scrollbackLines: 10 })).toContain(`\n100000\n${"7".padStart(200, "0")}\n`);
  expect(await screen({ ansi: true })).toContain("\x1b[1m\x1b[38;2;1;2;3m\x1b[104m漢 \x1b[0m[]");
  await expect.poll(async () => (await multiplexer.inspect(target.key))?.panes[0]?.cwd).toBe("/");

  const probe = await probeProgram(scratch);
  await type(`stty raw -echo opost; printf '\\033[?1h\\033[2;3H\\033[6n'; exec ${probe.command}\r`);
  await expect.poll(screen).toMatch(/^ready$/m);
  const viewer = await multiplexer.attach!(pane, { onData() {}, onClose() {} });
  viewer.write("\x1b[2;3R");
  await multiplexer.write(pane, { type: "key", key: "Up" });
  await expect.poll(probe.received).toBe("\x1b[2;3R\x1bOA");

  await type("[quit]");
  await expect.poll(() => multiplexer.isGone(target.key)).toBe(true);
});
