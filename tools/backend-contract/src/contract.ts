import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { createScratch, waitFor, type Scratch } from "@ccgram/agent-lab";
import {
  NotWrittenError,
  type CreateTarget,
  type Multiplexer,
  type MultiplexerEvent,
} from "@ccgram/session-core/ports";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { paneOf, probeProgram, startProbe, type Probe } from "./probe.js";
import type { Server, StartServer } from "./server.js";

/** Defines the tests that every backend passes. */
export function testBackend(start: StartServer): void {
  describe("the backend contract", () => defineTests(start));
}

function defineTests(start: StartServer): void {
  let scratch: Scratch;
  let server: Server;
  let multiplexer: Multiplexer;
  let probe: Probe;
  let bystander: Probe;
  const events: MultiplexerEvent[] = [];

  async function open(options: Partial<CreateTarget> = {}): Promise<Probe> {
    const opened = await startProbe({ scratch, multiplexer, prelude: server.prelude }, options);
    scratch.defer(() => multiplexer.close(opened.target.key));
    return opened;
  }

  async function expectArrival(send: () => Promise<unknown>, bytes: string): Promise<void> {
    const before = (await probe.received()).length;
    await send();
    await expect.poll(async () => (await probe.received()).slice(before)).toBe(bytes);
  }

  beforeAll(async () => {
    scratch = await createScratch();
    server = await start(scratch);
    multiplexer = server.connect();
    await multiplexer.start((event) => events.push(event));
    scratch.defer(() => multiplexer.stop());
    const directory = join(scratch.home, "it's #1 $HOME é");
    await mkdir(directory);
    probe = await open({ directory, name: "-a #{pid} $x é", tag: "the tag" });
    bystander = await open();
  });
  afterAll(() => scratch.close());

  test("lists a new target once, with its name, folder, title and process", async () => {
    const { targets, problem } = await multiplexer.list();
    const [target, ...twins] = targets.filter(({ key }) => key === probe.target.key);
    expect({ problem, twins }).toEqual({ problem: null, twins: [] });
    expect(target).toMatchObject({
      name: expect.stringContaining("-a #{pid} $x é"),
      adoptable: true,
      hidden: false,
      tag: "the tag",
      panes: [
        { active: true, dead: false, title: "probe title", cwd: join(scratch.home, "it's #1 $HOME é") },
      ],
    });
    const { pid, argv } = target!.panes[0]!;
    if (pid === null) expect(argv![1]).toContain("claude");
    else expect(process.kill(pid, 0)).toBe(true);
    expect(await multiplexer.inspect(probe.target.key)).toMatchObject({
      key: target!.key,
      name: target!.name,
    });
    expect(await multiplexer.isGone(probe.target.key)).toBe(false);
  });

  test("captures the screen as text, and in colour if it has colour", async () => {
    expect((await multiplexer.capture(probe.pane)).text.trimEnd()).toBe(
      "red é 漢 😀\n%end 1 2 1\neditor=true\nready",
    );
    const { text } = await multiplexer.capture(probe.pane, { ansi: true });
    expect(/\x1b\[[\d;]*(31|38;5;1)mred/.test(text)).toBe(multiplexer.capabilities.colour);
  });

  test("pastes any text as one bracketed paste, with no Enter", async () => {
    const text = `-n ~ $HOME "q" 'q' \\n \\033 ; #{pid} #(id) { } %if é 😀\n\tsecond;\n${"long line ".repeat(10_000)}`;
    const bytes = `\x1b[200~${text.replaceAll("\n", "\r")}\x1b[201~`;
    await expectArrival(() => multiplexer.write(probe.pane, { type: "paste", text }), bytes);
  });

  test("types text byte for byte, and nothing for no text", async () => {
    const text = `Enter C-c; \x1b[A\x03é😀${"x".repeat(1500)}`;
    await expectArrival(async () => {
      await multiplexer.write(probe.pane, { type: "paste", text: "" });
      await multiplexer.write(probe.pane, { type: "text", text: "" });
      await multiplexer.write(probe.pane, { type: "text", text });
    }, text);
  });

  test("presses every kind of key, and refuses a name that is none", async () => {
    // prettier-ignore
    const keys = {
      Enter: "\r", Escape: "\x1b", Tab: "\t", Space: " ", BSpace: "\x7f", Up: "\x1b[A", Left: "\x1b[D", DC: "\x1b[3~",
      PPage: "\x1b[5~", NPage: "\x1b[6~", F1: "\x1bOP", F12: "\x1b[24~", "C-c": "\x03", "C-d": "\x04", "S-Tab": "\x1b[Z",
      "M-Enter": "\x1b\r", "M-t": "\x1bt", "S-a": "A", "C-S-Right": "\x1b[1;6C", "S-Enter": "\x1b[13;2u", 7: "7", y: "y",
    };
    await expectArrival(async () => {
      await expect(multiplexer.write(probe.pane, { type: "key", key: "Return" })).rejects.toThrow(
        NotWrittenError,
      );
      for (const key of Object.keys(keys)) await multiplexer.write(probe.pane, { type: "key", key });
    }, Object.values(keys).join(""));
  });

  test("gives a cue after input, and adds scrollback on request", async () => {
    events.length = 0;
    await multiplexer.write(probe.pane, { type: "text", text: "[flood]" });
    await expect.poll(() => events).toContainEqual({ type: "activity", target: probe.target.key });
    await expect.poll(async () => (await multiplexer.capture(probe.pane)).text).toContain("line 200");
    expect((await multiplexer.capture(probe.pane)).text).not.toContain("line 1\n");
    expect((await multiplexer.capture(probe.pane, { scrollbackLines: 300 })).text).toContain(
      "line 1\nline 2\n",
    );
  });

  test("renames a target, which keeps its key", async () => {
    await multiplexer.rename(probe.target.key, "--new #[b] name;");
    expect((await multiplexer.inspect(probe.target.key))?.name).toContain("--new #[b] name;");
  });

  test("refuses a missing folder, and leaves nothing behind", async () => {
    const before = (await multiplexer.list()).targets.length;
    const directory = join(scratch.root, "missing");
    await expect(
      multiplexer.create({ directory, name: "x", command: null, env: {}, tag: "x" }),
    ).rejects.toThrow(directory);
    expect((await multiplexer.list()).targets).toHaveLength(before);
  });

  test("neither writes to nor pronounces on what it did not name", async () => {
    const input = { type: "text", text: "stray" } as const;
    for (const target of ["", "active", "1", "@1", "w1:p1", probe.target.key.slice(0, 3)]) {
      await expect(multiplexer.write({ ...probe.pane, target }, input)).rejects.toThrow(NotWrittenError);
      expect(await multiplexer.isGone(target)).toBe(false);
    }
    await expect(multiplexer.write({ ...probe.pane, pane: "%999" }, input)).rejects.toThrow(NotWrittenError);
    expect(await probe.received()).not.toContain("stray");
  });

  test("offers exactly the optional calls that its capabilities name, and they work", async () => {
    const { split, attach, workspaces } = multiplexer.capabilities;
    expect(["split", "attach", "workspaces"].map((call) => call in multiplexer)).toEqual([
      split,
      attach,
      workspaces,
    ]);

    if (attach) {
      let shown = "";
      let closed = 0;
      const viewer = await multiplexer.attach!(probe.pane, {
        onData: (data) => (shown += data),
        onClose: () => closed++,
      });
      await expect.poll(() => shown).toContain("line 200");
      await expectArrival(async () => viewer.write("[ping]\x02d"), "[ping]\x02d");
      await expect.poll(() => shown).toContain("pong");
      expect(await multiplexer.capture(probe.pane)).toMatchObject({ rows: viewer.rows, cols: viewer.cols });
      viewer.close();
      viewer.close();
      expect(closed).toBe(1);
    }
    if (split) {
      const sibling = await probeProgram(scratch);
      await multiplexer.split!(probe.pane, { directory: scratch.project, command: sibling.command });
      await sibling.ready();
      const target = (await multiplexer.inspect(probe.target.key))!;
      expect(target.panes.map(({ active }) => active)).toEqual([true, false]);
      await multiplexer.write(paneOf(target, 1), { type: "text", text: "sibling" });
      await expect.poll(() => sibling.received()).toBe("sibling");
    }
    if (workspaces) {
      const before = await multiplexer.workspaces!();
      await open({ workspaceId: before.at(-1)!.id });
      expect((await multiplexer.workspaces!()).map(({ id }) => id)).toEqual(before.map(({ id }) => id));
      await expect(open({ workspaceId: "1" })).rejects.toThrow("workspace is gone");
    }
  });

  test("after a restart a target is still there, or is proved gone, as its capabilities say", async () => {
    const first = server.connect();
    await first.start(() => {});
    const { target } = await startProbe({ scratch, multiplexer: first, prelude: server.prelude });
    await first.stop();
    const { outlivesDaemon } = multiplexer.capabilities;
    expect((await multiplexer.inspect(target.key))?.key).toBe(outlivesDaemon ? target.key : undefined);
    expect(await multiplexer.isGone(target.key)).toBe(!outlivesDaemon);
    expect((await multiplexer.serverId()) !== null).toBe(outlivesDaemon);
    await multiplexer.close(target.key);

    if (!server.cutOff) return;
    const restore = await server.cutOff();
    const blind = server.connect();
    try {
      await expect(blind.list()).rejects.toThrow();
      expect(await blind.isGone(probe.target.key)).toBe(false);
      await expect(blind.inspect(probe.target.key)).rejects.toThrow();
      await expect(blind.write(probe.pane, { type: "key", key: "Enter" })).rejects.toThrow(NotWrittenError);
      await restore();
      await expect
        .poll(async () => (await blind.list()).targets.map(({ key }) => key))
        .toContain(probe.target.key);
    } finally {
      await blind.stop();
    }
  });

  test("a closed target is announced, proved gone, and takes no input; nothing ever reached another", async () => {
    const { target, pane } = await open();
    events.length = 0;
    await multiplexer.close(target.key);
    await expect.poll(() => events).toContainEqual({ type: "changed" });
    await waitFor("proof", () => multiplexer.isGone(target.key));
    expect(await multiplexer.inspect(target.key)).toBeNull();
    await expect(multiplexer.write(pane, { type: "paste", text: "late" })).rejects.toThrow(NotWrittenError);
    await expect(multiplexer.capture(pane)).rejects.toThrow();

    await multiplexer.write(bystander.pane, { type: "text", text: "first" });
    await expect.poll(() => bystander.received()).toBe("first");
  });
}
