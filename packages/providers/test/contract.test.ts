import { execFileSync } from "node:child_process";
import { chmod, readFile } from "node:fs/promises";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Command, RequestOption } from "@ccgram/protocol";
import type { Json, LaunchOptions } from "@ccgram/session-core/ports";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AGENT_NAMES, createProviders } from "../src/index.js";
import * as captured from "./captured.js";

const { agentNamed, NO_EVIDENCE, scratchHome, screenOf } = captured;
const FUZZ = { seed: 7, numRuns: 300 };
const ID = "60105d52-d718-4f40-ae7a-0c6fbca85bfa";
const FRESH: LaunchOptions = { yolo: false, from: { type: "fresh" } };

const AGENTS = AGENT_NAMES.map((name) => ({ name, ...captured.contractOf(name) }));
const CAPTURED = AGENTS.filter(({ keyPadOnly }) => !keyPadOnly);
const HOOKED = AGENTS.filter(({ name }) => agentNamed(name).hooks !== null);

const everyProvider = createProviders({
  env: {},
  home: "/nonexistent",
  stateDirectory: "/nonexistent",
  shell: { promptMode: "wrap", marker: "ccgram" },
});
const claimants = (...argv: string[]) =>
  everyProvider.filter((one) => one.matches(argv)).map(({ name }) => name);

/** The words that a shell makes of a launch line. */
const wordsOf = (line: string) =>
  execFileSync("/bin/sh", ["-c", `printf '%s\\0' ${line}`], { encoding: "utf8", env: {} })
    .split("\0")
    .slice(0, -1);

test("every agent goes by its name in the list, and no two share a name", () => {
  expect(everyProvider.filter(({ kind }) => kind === "agent").map(({ name }) => name)).toEqual(AGENT_NAMES);
  const names = everyProvider.flatMap(({ name, aliases }) => [...new Set([name, ...aliases])]);
  expect(names).toEqual([...new Set(names)]);
});

describe.each(AGENTS)("$name", ({ name, binary, oneOff, resume, last }) => {
  test("is recognised directly and as a script, and only as itself", () => {
    expect(claimants(binary)).toEqual([name]);
    expect(claimants(`/opt/my tools/${binary}`, "--model", "claude")).toEqual([name]);
    expect(claimants("/usr/bin/node", "--max-old-space-size=4096", `/usr/local/bin/${binary}`)).toEqual([
      name,
    ]);
    expect(claimants("bun", "run", `/srv/${binary}.js`)).toEqual([name]);
  });

  test("is not taken for a one-off run, a flag's value, inline code or a file", () => {
    for (const argv of [
      [binary, ...oneOff],
      ["node", "--require", `/srv/${binary}.js`, "server.js"],
      ["node", "-e", binary],
      ["node", "server.js", binary],
      ["vim", binary],
      [`/srv/${binary}/server`],
    ]) {
      expect(claimants(...argv), argv.join(" ")).toEqual([]);
    }
  });

  test("recognises each of its own launches, and is in YOLO only when asked", async () => {
    const agent = agentNamed(name, join((await scratchHome()).home, "it's here"));
    const starts: [LaunchOptions["from"], string][] = [
      [{ type: "fresh" }, binary],
      [{ type: "continue" }, last],
      [{ type: "resume", conversationId: ID }, resume.replace("<id>", ID)],
    ];
    for (const [from, words] of starts) {
      for (const yolo of [false, true]) {
        const argv = wordsOf(await agent.launch({ yolo, from }));
        expect(argv.join(" ")).toContain(words);
        expect([agent.matches(argv), agent.isYolo(argv)]).toEqual([true, yolo && agent.canYolo]);
      }
    }
  });

  test("refuses a conversation id that is a flag or a command", async () => {
    const agent = agentNamed(name, (await scratchHome()).home);
    for (const conversationId of ["--yolo", "a; touch b", ""]) {
      await expect(agent.launch({ yolo: false, from: { type: "resume", conversationId } })).rejects.toThrow(
        "conversation id",
      );
    }
  });

  test("starts with the user's own command, or is found on PATH", async () => {
    const { home, write } = await scratchHome();
    const overridden = agentNamed(name, home, {
      [`CCGRAM_${name.toUpperCase()}_COMMAND`]: " my-agent --fast ",
    });
    expect(await overridden.launch(FRESH)).toMatch(/^my-agent --fast( |$)/);
    expect(await overridden.isInstalled()).toBe(true);
    await chmod(await write(`bin/${binary}`, "#!/bin/sh\n"), 0o755);
    expect(await agentNamed(name, home, { PATH: join(home, "bin") }).isInstalled()).toBe(true);
  });

  test("has commands, and neither a past nor a conversation, in an empty home", async () => {
    const { home } = await scratchHome();
    const agent = agentNamed(name, home);
    const names = Command.array()
      .parse(await agent.commands(home))
      .map((command) => command.name);
    expect(names).toEqual([...new Set(names)]);
    expect(names).toEqual(expect.arrayContaining([...agent.shortcuts]));
    expect(await agent.pastConversations({ limit: 5 })).toEqual([]);
    expect((await agent.locate(captured.paneContext([binary], ""))).conversation).toBeNull();
  });

  test("shows no injected text, and reads any damaged record", () => {
    const { transcript } = agentNamed(name);
    const records = captured.records(`${name}/transcript`);
    const told = captured.told(transcript, records);
    expect(told.some((line) => line.startsWith("user: "))).toBe(true);
    expect(told.join("\n")).not.toMatch(/INJECTED|COMPACTION-SUMMARY|\[vendor text cut\]/);
    const damaged = fc.array(fc.oneof(captured.damagedRecords(records), fc.jsonValue()), { maxLength: 6 });
    fc.assert(
      fc.property(damaged, (lines) => {
        expect(captured.told(transcript, lines).join("\n")).not.toContain("[object Object]");
      }),
      FUZZ,
    );
  });

  test("reads a record with any one value damaged, in the place where it stands", () => {
    const { transcript } = agentNamed(name);
    const records = captured.records(`${name}/transcript`);
    let state: Json = null;
    const places = records.map((record) => {
      const before = state;
      ({ state = before } = transcript.read(record, before));
      return fc.tuple(captured.damagedRecords([record]), fc.constant(before));
    });
    fc.assert(
      fc.property(fc.oneof(...places), ([record, before]) => {
        const { entries } = transcript.read(record, before);
        return !JSON.stringify(entries).includes("[object Object]");
      }),
      { ...FUZZ, numRuns: 2000 },
    );
  });

  test("reads any screen, also scraps of other agents' screens", () => {
    const agent = agentNamed(name);
    const screens = CAPTURED.flatMap((other) => Object.values(captured.screens(other.name)));
    let dialogs = 0;
    fc.assert(
      fc.property(captured.scrambledScreens(screens), (screen) => {
        const { dialog } = agent.readScreen(screen, NO_EVIDENCE);
        if (dialog) dialogs++;
        const ids = RequestOption.array()
          .parse(dialog?.options ?? [])
          .map(({ id }) => id);
        expect(ids).toEqual([...new Set(ids)]);
      }),
      { ...FUZZ, numRuns: 1000 },
    );
    expect(dialogs).toBeGreaterThan(0);
  });
});

describe.each(CAPTURED)("$name as captured", ({ name }) => {
  const agent = agentNamed(name);
  const screens = captured.screens(name);
  const read = (text = "") => agent.readScreen(screenOf(text), NO_EVIDENCE);

  test("finds the same dialogs without colour", () => {
    for (const [title, text] of Object.entries(screens)) {
      const [coloured, plain] = [text, stripVTControlCharacters(text)].map((shown) => read(shown).dialog);
      expect([plain?.kind, plain?.identity], title).toEqual([coloured?.kind, coloured?.identity]);
    }
  });

  test("offers only distinct choices on a screen that is half redrawn", () => {
    fc.assert(
      fc.property(captured.tornScreens(Object.values(screens)), (screen) => {
        const options = RequestOption.array().parse(
          agent.readScreen(screen, NO_EVIDENCE).dialog?.options ?? [],
        );
        expect(new Set(options.map(({ id }) => id)).size).toBe(options.length);
      }),
      FUZZ,
    );
  });

  test("sees nothing to answer in numbered prose", () => {
    expect(read("Do you want to proceed?\n  1. Yes\n  2. No\n\n$ ").dialog?.options ?? []).toEqual([]);
  });
});

describe.each(HOOKED)("$name with hooks", ({ name }) => {
  test("installs its hooks once, and takes them out again", async () => {
    const { home } = await scratchHome();
    const hooks = agentNamed(name, home).hooks!;
    const script = join(home, "it's here/hooks/hook.sh");
    const states = async () => [
      ...new Set((await hooks.status(script)).events.map(({ installed }) => installed)),
    ];
    expect(await states()).toEqual([false]);
    const { file } = await hooks.install(script);
    const installed = await readFile(file, "utf8");
    await hooks.install(script);
    expect([await states(), await readFile(file, "utf8")]).toEqual([[true], installed]);
    await hooks.uninstall();
    expect(await states()).toEqual([false]);
    for (const payload of [null, "", [], {}, { hook_event_name: 7 }]) expect(hooks.read(payload)).toBeNull();
  });
});

test.each(["claude", "codex", "gemini"])(
  "%s reads any damaged hook, and names a whole conversation or none",
  (name) => {
    const hooks = agentNamed(name).hooks!;
    fc.assert(
      fc.property(captured.damagedRecords(captured.records(`${name}/hooks`)), (payload) => {
        const conversation = hooks.read(payload)?.conversation;
        if (conversation) expect(conversation).toEqual({ id: expect.any(String), path: expect.any(String) });
      }),
      FUZZ,
    );
  },
);
