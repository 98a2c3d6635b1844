import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { format, resolveConfig } from "prettier";
import { afterAll, expect, test } from "vitest";
import { parseEnv, withValues } from "./env-file.js";
import { loadConfiguration } from "./load.js";
import { exampleFile, referencePage } from "./reference.js";
import { createRedactor, providerEnvironment, terminalEnvironment } from "./secrets.js";

const scratch = mkdtempSync(join(tmpdir(), "ccgram-settings-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function load({ file = "" as string | Buffer, env = {}, flags = {}, local = "" }) {
  const home = mkdtempSync(join(scratch, "home-"));
  mkdirSync(join(home, ".ccgram"));
  writeFileSync(join(home, ".ccgram/.env"), file);
  writeFileSync(join(home, ".env"), local);
  return loadConfiguration({ flags, env: { HOME: home, ...env }, cwd: home });
}

test("the reference page and .env.example come from the schema", async () => {
  const page = join(import.meta.dirname, "../../../../docs/settings.md");
  const formatted = await format(referencePage(), { ...(await resolveConfig(page)), filepath: page });
  await expect(formatted).toMatchFileSnapshot(page);
  await expect(exampleFile()).toMatchFileSnapshot("../../../../.env.example");
});

test("the example with every line switched on gives the defaults", () => {
  const { settings, problems, hints } = load({ file: exampleFile().replace(/^#(?=[A-Z])/gm, "") });
  expect([problems, hints]).toEqual([[], []]);
  expect(settings).toEqual({ ...load({}).settings, CCGRAM_DIR: settings.CCGRAM_DIR });
});

test("a flag beats the environment, which beats --env-file, which beats the folder's .env", () => {
  const { settings } = load({
    flags: { tmuxSession: "flag", envFile: ".env" },
    env: { TMUX_SESSION_NAME: "env", CCGRAM_PI_COMMAND: "env" },
    local: "TMUX_SESSION_NAME=extra\nCCGRAM_PI_COMMAND=extra\nCCGRAM_CODEX_COMMAND=extra",
    file: "CCGRAM_PI_COMMAND=own\nCCGRAM_CODEX_COMMAND=own\nCCGRAM_GEMINI_COMMAND=own",
  });
  expect(settings).toMatchObject({
    TMUX_SESSION_NAME: "flag",
    CCGRAM_PI_COMMAND: "env",
    CCGRAM_CODEX_COMMAND: "extra",
    CCGRAM_GEMINI_COMMAND: "own",
  });
});

test.each([
  "CCGRAM_HIDE_STATUS true",
  "CCGRAM_HIDE_STATUS:true",
  "set -x CCGRAM_HIDE_STATUS true",
  "$env:CCGRAM_HIDE_STATUS=true",
  "- CCGRAM_HIDE_STATUS=true",
])("the line %j is not skipped in silence", (line) => {
  const { hints } = load({ file: `# CCGRAM_PROVIDER is unset\n${line}\nCCGRAM_HIDE_THINKING=true\n` });
  expect(hints).toEqual([expect.stringMatching(/^The line for CCGRAM_HIDE_STATUS in .* is not read/)]);
});

test("a Mini App address that could not open is refused", () => {
  const withAddress = (CCGRAM_MINIAPP_BASE_URL: string) => load({ env: { CCGRAM_MINIAPP_BASE_URL } });
  expect(withAddress("HTTPS://Mac.example.net:8443/").settings.CCGRAM_MINIAPP_BASE_URL).toBe(
    "https://mac.example.net:8443",
  );
  for (const address of ["http://mac.example.net", "https://mac.example.net/ccgram"])
    expect(withAddress(address).problems).toEqual([
      expect.stringContaining("an https:// address with no path"),
    ]);
});

test("a reaction is spelt as Telegram takes it, and one that it lacks is refused", () => {
  const withReaction = (emoji: string) => load({ file: `CCGRAM_ACK_REACTION=${emoji}` });
  expect(withReaction("\u2764\ufe0f").settings.CCGRAM_ACK_REACTION).toBe("\u2764");
  for (const emoji of ["✅", "👍👍", ":+1:"])
    expect(withReaction(emoji).problems).toEqual([
      expect.stringMatching(/^CCGRAM_ACK_REACTION in .* must be one of Telegram's reactions/),
    ]);
});

test("a tunnel's pasted address counts as its host", () => {
  const { settings } = load({ file: "CCGRAM_API_HOSTS=https://mac.example.net/, localhost:8765" });
  expect(settings.CCGRAM_API_HOSTS).toEqual(["mac.example.net", "localhost:8765"]);
});

const CLEAN = "TELEGRAM_BOT_TOKEN=12:ab-c\nALLOWED_USERS=7,8\nCCGRAM_HIDE_STATUS=true\n";

test.each([
  ["Windows line ends", CLEAN.replaceAll("\n", "\r\n")],
  ["a byte-order mark", `\uFEFF${CLEAN}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["export and quotes", `export TELEGRAM_BOT_TOKEN="12:ab-c"\nALLOWED_USERS='7, 8'\nCCGRAM_HIDE_STATUS=Yes`],
  [
    "spaces and comments",
    `# mine\n TELEGRAM_BOT_TOKEN = bot12:ab-c # new\n\nallowed_users=7 8 \nCCGRAM_HIDE_STATUS=1`,
  ],
])("a file with %s reads like a clean one", (_, file) => {
  const { settings, problems } = load({ file });
  expect(problems).toEqual([]);
  expect(settings).toMatchObject({
    TELEGRAM_BOT_TOKEN: "12:ab-c",
    ALLOWED_USERS: [7, 8],
    CCGRAM_HIDE_STATUS: true,
  });
});

test.each(["7,8,", "[7, 8]", "7;8", "Id: 7, Id: 8", "\u200e7 8"])(
  "user ids pasted as %j",
  (ALLOWED_USERS) => {
    expect(load({ env: { ALLOWED_USERS } }).settings.ALLOWED_USERS).toEqual([7, 8]);
  },
);

test.each([
  "-1002345678901",
  "1002345678901",
  "2345678901",
  "-2345678901",
  "−1002345678901",
  "https://t.me/c/2345678901/12/40",
  "https://web.telegram.org/a/#-1002345678901_12",
])("a group pasted as %j", (CCGRAM_GROUP_ID) => {
  expect(load({ env: { CCGRAM_GROUP_ID } }).settings.CCGRAM_GROUP_ID).toBe(-1002345678901);
});

test("paths start from the home or from the file that names them", () => {
  const { settings, home } = load({
    file: "CCGRAM_PROJECTS_ROOTS=~/a:${HOME}/b\nCCGRAM_TOOLBAR_CONFIG=${UNSET:-bar.toml}",
  });
  expect(settings.CCGRAM_PROJECTS_ROOTS).toEqual([join(home, "a"), join(home, "b")]);
  expect(settings.CCGRAM_TOOLBAR_CONFIG).toBe(join(home, ".ccgram/bar.toml"));
});

test("a wrong value names the setting and what is allowed, and never shows a secret", () => {
  const env = { TELEGRAM_BOT_TOKEN: "12 secret", ALLOWED_USERS: "@me", CCGRAM_MULTIPLEXER: "screen" };
  const { problems } = load({ env });
  expect(problems).toEqual([
    expect.stringMatching(/^TELEGRAM_BOT_TOKEN in the environment must be the token from @BotFather/),
    expect.stringMatching(/^ALLOWED_USERS .* numeric user ids.*"@me"/),
    expect.stringMatching(
      /^CCGRAM_MULTIPLEXER in the environment must be .*\bherdr, .* or \w+, not "screen"\.$/,
    ),
  ]);
  expect(problems.join()).not.toContain("secret");
});

test("a slip, a setting without effect and an unread ./.env each get one hint", () => {
  const { hints, settings } = load({
    env: { CCGRAM_EPHEMERAL_TOOLS: "1" },
    file: "CCGRAM_EPHEMERAL_TOOLS=1\nCCGRAM_GRUOP_ID=5\nCCGRAM_ALLOWED_USERS=7\nCCGRAM_HIDE_TOOLS=1\nCCGRAM_XYZZY=1",
    local: CLEAN,
  });
  expect(settings.TELEGRAM_BOT_TOKEN).toBeUndefined();
  expect(hints).toEqual([
    expect.stringContaining("CCGRAM_EPHEMERAL_TOOLS has no effect"),
    "CCGRAM_GRUOP_ID is not a setting. Did you mean CCGRAM_GROUP_ID?",
    "CCGRAM_ALLOWED_USERS is not a setting. Did you mean ALLOWED_USERS?",
    "CCGRAM_HIDE_TOOLS is not a setting. Did you mean CCGRAM_HIDE_TOOL_CALLS?",
    "CCGRAM_XYZZY is not a setting.",
    expect.stringContaining("holds a bot token but is not read"),
  ]);
});

test("terminals inherit neither our secrets nor what a file set", () => {
  const configuration = load({
    env: {
      TELEGRAM_BOT_TOKEN: "12:long-secret",
      CCGRAM_LLM_API_KEY: "ours",
      ANTHROPIC_API_KEY: "the user's",
    },
    file: "OPENAI_API_KEY=from-the-file\nCCGRAM_PI_COMMAND=pi2\nOTHER=1\nTMUX_TMPDIR=/sockets",
  });
  const inherited = { HOME: configuration.home, ANTHROPIC_API_KEY: "the user's", TMUX_TMPDIR: "/sockets" };
  expect(terminalEnvironment(configuration)).toEqual(inherited);
  expect(providerEnvironment(configuration)).toEqual({
    ...inherited,
    CCGRAM_PI_COMMAND: "pi2",
    CCGRAM_DIR: configuration.directory,
  });
  expect(createRedactor(configuration)("/bot12:long-secret/x from-the-file")).toBe("/bot[secret]/x [secret]");
});

test("writing settings into a file changes only their own lines", () => {
  const lines = [
    "# note",
    "",
    "A=1",
    "export B='x y' # why",
    "TOKEN=old",
    " export token = 'older'",
    "#TOKEN=off",
    "TOKEN_2=z",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...lines)), fc.constantFrom("\n", "\r\n"), (chosen, end) => {
      const before = chosen.join(end);
      const after = withValues(before, { TOKEN: "1:$&new" });
      expect(parseEnv(after, {})).toEqual({ ...parseEnv(before, {}), TOKEN: "1:$&new" });
      for (const line of chosen.filter((text) => !text.includes("old"))) expect(after).toContain(line);
      expect(withValues(after, { TOKEN: "1:$&new" })).toBe(after);
    }),
    { seed: 1 },
  );
});
