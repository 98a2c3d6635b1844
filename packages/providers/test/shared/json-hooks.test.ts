import { chmod, lstat, readFile, stat, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { agentNamed, scratchHome } from "../captured.js";

const SCRIPT = "/home/dev/.ccgram/hooks/hook.sh";
const COMMAND = `exec /bin/sh ${SCRIPT} claude`;
const OTHER = { type: "command", command: "say done" };

async function withSettings(text: string) {
  const { home, write } = await scratchHome();
  const file = await write(".claude/settings.json", text);
  return { file, hooks: agentNamed("claude", home).hooks!, read: () => readFile(file, "utf8") };
}

test.each(
  Object.entries({
    "four spaces": '{\n    "model": "opus",\n    "allow": ["a", "b"]\n}\n',
    "a BOM, CRLF and tabs": '\ufeff{\r\n\t"model": "opus"\r\n}\r\n',
    comments: '// mine\n{\n  /* first */\n  "model": "opus" // the best\n}',
    "a trailing comma": '{\n  "model": "opus",\n}\n',
    "one line": `{"hooks":{"Stop":[{"hooks":[${JSON.stringify(OTHER)}]}]},"model":"opus"}`,
  }),
)("settings with %s come back byte for byte", async (_, text) => {
  const { hooks, read } = await withSettings(text);
  expect((await hooks.install(SCRIPT)).events.every(({ installed }) => installed)).toBe(true);
  if (text.includes("\r\n")) expect(await read()).not.toMatch(/[^\r]\n/);
  await hooks.uninstall();
  expect(await read()).toBe(text);
});

test("settings in another encoding are refused, since a rewrite would lose letters", async () => {
  const { file, hooks } = await withSettings("");
  const bytes = Buffer.from('{ "env": { "NAME": "Büro" } }', "latin1");
  await writeFile(file, bytes);
  await expect(hooks.install(SCRIPT)).rejects.toThrow("is not UTF-8");
  expect(await readFile(file)).toEqual(bytes);
});

test("whatever else the settings hold is kept", async () => {
  const group = fc.record({ matcher: fc.string(), hooks: fc.constant([OTHER]) });
  const events = fc.dictionary(
    fc.constantFrom("Stop", "SessionStart", "PreToolUse"),
    fc.array(group, { minLength: 1 }),
    { minKeys: 1 },
  );
  const settings = fc.record(
    { before: fc.jsonValue(), hooks: events, after: fc.string() },
    { requiredKeys: ["after"] },
  );
  const run = fc.asyncProperty(settings, fc.constantFrom("", "  ", "\t"), async (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    const { hooks, read } = await withSettings(text);
    await hooks.install(SCRIPT);
    expect(JSON.parse(await read()).hooks.Stop.at(-1).hooks[0].command).toBe(COMMAND);
    await hooks.uninstall();
    expect(await read()).toBe(text);
  });
  await fc.assert(run, { seed: 7, numRuns: 15 });
});

test.each([
  ['{\n  "model": "opus"\n  "theme": "dark"\n}', "line 3"],
  ["[]", "must be objects"],
  ['{"hooks": []}', "must be objects"],
  ['{"hooks": {"Stop": "x"}}', "hooks.Stop must be a list"],
])("%j is refused and left as it is", async (text, cause) => {
  const { hooks, read, file } = await withSettings(text);
  await expect(hooks.install(SCRIPT)).rejects.toThrow(new RegExp(`${file}.*${cause}`));
  expect(await read()).toBe(text);
});

test("the original's entries are replaced where they stand, after a backup", async () => {
  const old = (command: string) => ({ type: "command", command, async: true });
  const text = JSON.stringify({
    hooks: {
      Stop: [{ hooks: [old("/usr/bin/ccgram hook"), OTHER, old("ccgram hook")] }],
      Notification: [{ hooks: [old("python3 -m ccgram.main hook")] }],
      SessionEnd: [{ hooks: [old("not-ccgram hook")] }],
    },
  });
  const { hooks, read, file } = await withSettings(text);
  await hooks.install(SCRIPT);
  const events = JSON.parse(await read()).hooks;
  expect(events.Stop).toEqual([{ hooks: [{ type: "command", command: COMMAND, timeout: 5 }, OTHER] }]);
  expect([events.Notification, events.SessionEnd]).toEqual([
    undefined,
    [{ hooks: [old("not-ccgram hook")] }],
  ]);
  expect(await readFile(`${file}.before-ccgram`, "utf8")).toBe(text);
});

test("hooks that name another state folder count as missing, and are moved", async () => {
  const { hooks, read } = await withSettings("");
  await hooks.install("/old place/hooks/hook.sh");
  expect((await hooks.status(SCRIPT)).events.some(({ installed }) => installed)).toBe(false);
  await hooks.install(SCRIPT);
  expect(JSON.parse(await read()).hooks.Stop).toEqual([
    { hooks: [expect.objectContaining({ command: COMMAND })] },
  ]);
});

test("a linked file stays a link and keeps its mode, in the folder that CLAUDE_CONFIG_DIR names", async () => {
  const { home, write } = await scratchHome();
  const target = await write("dotfiles/claude.json", "{}");
  await chmod(target, 0o640);
  await write(".claude-work/other", "");
  const link = join(home, ".claude-work/settings.json");
  await symlink(target, link);
  await agentNamed("claude", home, { CLAUDE_CONFIG_DIR: "~/.claude-work" }).hooks!.install(SCRIPT);
  expect([(await lstat(link)).isSymbolicLink(), (await stat(target)).mode & 0o777]).toEqual([true, 0o640]);
  expect(await readFile(target, "utf8")).toContain(COMMAND);
});

test.each(
  Object.entries({
    nested: (hooks: object) => ({ hooks }),
    flat: (hooks: object) => hooks,
  }),
)("Pi's extension takes the place of the original's entries in a %s file", async (_, shape) => {
  const { home, write } = await scratchHome();
  const original = { type: "command", command: "python -m ccgram.main hook --provider pi" };
  const before = JSON.stringify(
    shape({ SessionStart: [{ hooks: [original] }], Stop: [{ hooks: [original, OTHER] }] }),
  );
  const file = await write(".pi/agent/hooks.json", before);
  const hooks = agentNamed("pi", home).hooks!;
  expect(await hooks.status(SCRIPT)).toMatchObject({ hasOriginal: true });
  expect(await hooks.install(SCRIPT)).not.toHaveProperty("hasOriginal");
  expect(JSON.parse(await readFile(file, "utf8"))).toEqual(shape({ Stop: [{ hooks: [OTHER] }] }));
  expect(await readFile(`${file}.before-ccgram`, "utf8")).toBe(before);

  await write(".pi/agent/hooks.json", "{ broken");
  expect((await hooks.install(SCRIPT)).events).toEqual([{ name: "extension", installed: true }]);
});
