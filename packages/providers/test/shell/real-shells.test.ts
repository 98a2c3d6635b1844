import { expect, test } from "vitest";
import { openShell } from "./terminal.js";

const THEMES = {
  ".bashrc": `theme() { PS1="top row $?\\n\\[\\e[32m\\]theme\\[\\e[0m\\]$ "; }; PROMPT_COMMAND='theme;'`,
  ".zshrc": `precmd() { PROMPT=$'top row %?\\n%F{green}theme%f$ '; }; RPROMPT='[right]'`,
  ".config/fish/config.fish": `set fish_greeting
function fish_prompt; echo "top row $status"; set_color green; echo -n theme; set_color normal; echo -n '$ '; end
function fish_right_prompt; echo '[right]'; end`,
};
const DONE = { type: "done" };
const cases = ["bash", "zsh", "fish"].flatMap((name) => [
  [name, "wrap"] as const,
  [name, "replace"] as const,
]);

test.each(cases)("%s in %s mode reports each command once", async (name, mode) => {
  const { shell, keyboard, type, press, capture, read, results, start, shows } = await openShell(
    [name],
    THEMES,
    mode,
  );
  const runs = async (command: string, output: unknown, exitCode: unknown = 0) => {
    await start(command);
    expect(await results()).toEqual([{ command, output, exitCode }]);
  };
  await shows(/theme\$( +\[right\])?$/);
  expect(await read()).toMatchObject({ marked: false, atPrompt: false });
  expect(await shell.setUp(await keyboard())).toEqual(DONE);
  expect(await shell.setUp(await keyboard())).toEqual(DONE);
  expect(await read()).toMatchObject({ marked: true, atPrompt: true, finished: [], running: null });

  await runs("echo same", "same");
  await runs("echo same", "same");
  await runs("sh -c 'exit 3'", "", 3);
  await shows(
    mode === "wrap" ? /\n⌜top row 3\ntheme\$ ⌘3·\w+⌘( +\[right\])?$/ : /\nccgram:3·\w+❯( +\[right\])?$/,
  );
  await runs("printf 'a\\nno newline'", "a\nno newline");
  await runs("echo 100%", "100%");
  await runs(`echo ${"wide界".repeat(40)}`, "wide界".repeat(40));
  await runs("echo 'one!'\nprintf '%s\\n' \"t\two\"", expect.stringMatching(/^one!\nt\s+wo$/));
  await runs(
    "echo )",
    expect.stringMatching(/error|unexpected/i),
    expect.toSatisfy((code) => code > 0),
  );
  await runs("clear", "");
  await runs("seq 5000", expect.stringMatching(/^…\n[\d\n]+\n5000$/));

  await start("sh -c 'echo working; exec sleep 600'");
  await expect.poll(async () => (await read()).running?.output).toBe("working");
  expect(await shell.run("echo never", await keyboard())).toMatchObject({ type: "refused" });
  expect(await shell.setUp(await keyboard())).toMatchObject({ type: "refused" });
  await press("C-c");
  expect(await results()).toMatchObject([{ exitCode: 130 }]);

  // At the desk: a line that is given up, an empty one, a redraw, then two commands between looks.
  await type("touch half");
  await shows(/touch half/);
  expect(await read()).toMatchObject({ atPrompt: false, running: null });
  expect(await shell.run("echo never", await keyboard())).toMatchObject({ type: "refused" });
  await press("C-c");
  await expect.poll(async () => (await read()).atPrompt).toBe(true);
  const { state } = await read();
  await press("Enter");
  await expect.poll(async () => (await read()).state).not.toEqual(state);
  await press("C-l");
  for (const number of [1, 2]) {
    await shows(/[⌘❯]( +\[right\])?$/);
    await type(`expr ${number} + 100\r`);
    await shows(new RegExp(`\\n10${number}\\s`));
  }
  await shows(/[⌘❯]( +\[right\])?$/);
  expect((await results()).map(({ output }) => output)).toEqual(["101", "102"]);

  await start(`exec ${name}`);
  await shows(/theme\$( +\[right\])?$/);
  expect((await read()).marked).toBe(false);
  expect(await shell.setUp(await keyboard())).toEqual(DONE);
  await runs("echo again", "again");
  expect(await capture()).not.toContain("never");
});

test("a plain sh gives output and exit codes", async () => {
  const { shell, keyboard, read, results, start, shows } = await openShell(["sh"], {}, "wrap");
  await shows(/[$#%>]$/);
  expect(await shell.setUp(await keyboard())).toEqual(DONE);
  await read();
  for (const [command, output, exitCode] of [
    ["false", "", 1],
    ["printf a", "a", 0],
    ["printf a", "a", 0],
  ] as const) {
    await start(command);
    expect(await results()).toEqual([{ command, output, exitCode }]);
  }
});

test.each(["$ ", "➜  project "])("the prompt %j is not set up over a line or a question", async (prompt) => {
  const { shell, keyboard, type, press, capture, shows, read, results } = await openShell(
    ["bash"],
    { ".bashrc": `PS1='${prompt}'` },
    "wrap",
  );
  const empty = /(\$|project)$/;
  for (const [keys, shown] of [
    ["ls -l ", /ls -l$/],
    ["echo a > ", /a >$/],
    ["echo 'open\r", /\n>$/],
    ["read -p 'Name: '\r", /\nName:$/],
    ["echo waiting; read\r", /\nwaiting$/],
  ] as const) {
    await shows(empty);
    await type(keys);
    await shows(shown);
    expect(await shell.setUp(await keyboard()), keys).toMatchObject({ type: "refused" });
    await press("C-c");
  }
  await shows(empty);
  expect(await shell.setUp(await keyboard(["bash", "script.sh"]))).toMatchObject({ type: "refused" });
  expect(await capture()).not.toContain("ccgram");
  expect(await shell.setUp(await keyboard())).toEqual(DONE);

  await read();
  expect(await shell.run("echo never", await keyboard(["less", "screen.txt"]))).toMatchObject({
    type: "refused",
  });
  await type("for n in 1 2; do\r");
  await shows(/\n>$/);
  await type("echo $n; done\r");
  expect(await results()).toEqual([
    { command: "for n in 1 2; do\necho $n; done", output: "1\n2", exitCode: 0 },
  ]);
});

test.each(["wrap", "replace"] as const)(
  "bash in %s mode edits a long line outside a UTF-8 locale",
  async (mode) => {
    const files = { ".bashrc": "LC_ALL=C PS1='$ '" };
    const { shell, keyboard, read, results, start, shows } = await openShell(["bash"], files, mode);
    await shows(/\$$/);
    expect(await shell.setUp(await keyboard())).toEqual(DONE);
    await read();
    for (const length of [1, 60, 235, 240, 245]) {
      const output = "x".repeat(length);
      await start(`echo ${output}`);
      expect(await results()).toEqual([{ command: `echo ${output}`, output, exitCode: 0 }]);
    }
  },
);
