import { waitFor } from "@ccgram/agent-lab";
import { startWorld } from "@ccgram/world";
import { startBrowser } from "@ccgram/world/browser";
import { existsSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import {
  button,
  composer,
  conversation,
  openTerminal,
  overflowsSideways,
  reply,
  send,
  terminalShows,
} from "./page.js";

test(
  "a newcomer with no settings works with the real Claude Code from a phone",
  { timeout: 300_000 },
  async () => {
    await using world = await startWorld({
      agents: ["claude"],
      api: true,
      settings: { TELEGRAM_BOT_TOKEN: undefined },
    });
    const { scratch, lab, daemon, client } = world;
    const git = (...args: string[]) => scratch.run("git", args, { cwd: scratch.project });
    await git("add", ".");
    await git("commit", "-m", "Start");
    const turnEnds = () =>
      expect.poll(async () => (await client.sessions())[0]?.status.state).toMatch(/idle|done/);
    const browser = await startBrowser(world);
    const page = await browser.newDevice();

    // Pair.
    await page.goto(await waitFor("the link", () => /http\S+#pair=\S+/.exec(daemon.logs())?.[0]));
    await button(page, "Start a session").click();
    expect(page.url()).toBe(`${daemon.url}/`);

    // Start, and send without waiting for Claude to be ready.
    await button(page, /Change$/).click();
    await button(page, "project").click();
    await button(page, "Use ~/project").click();
    await button(page, /^Start Claude/).click();
    const first = `Hello ${await lab.play("[[md]]")}`;
    await send(page, first);
    await conversation(page).getByRole("cell", { name: "2" }).waitFor();
    await conversation(page).locator("pre .hljs-string").waitFor();
    await conversation(page).getByText("Accepted").waitFor();
    await turnEnds();

    // Approve. A prompt written meanwhile waits, and does not answer the dialog.
    const second = `Make a file ${await lab.play("[[shell:touch made.txt]] [[say:Made it.]]")}`;
    await send(page, second);
    const permission = page.getByRole("group", { name: "Permission" });
    await permission.locator("code", { hasText: "touch made.txt" }).waitFor();
    await send(page, "Never mind");
    await conversation(page).getByText("Waiting. The agent is waiting for an answer").waitFor();
    await button(page, "Cancel").click();
    expect(existsSync(path.join(scratch.project, "made.txt"))).toBe(false);
    expect(await overflowsSideways(page)).toBe(false);
    await button(page, "Yes").click();
    await reply(page, "Made it.");
    expect(existsSync(path.join(scratch.project, "made.txt"))).toBe(true);
    await turnEnds();

    // Answer a question.
    const third = `Ask me ${await lab.play("[[ask]] [[say:Understood.]]")}`;
    await send(page, third);
    await button(page, /^Green/).click();
    await reply(page, "Understood.");
    await conversation(page).locator("summary", { hasText: "AskUserQuestion" }).click();
    await conversation(page).locator(".output", { hasText: "Green" }).waitFor();
    await turnEnds();

    // Tick several choices, and add one.
    const several = `Ask again ${await lab.play("[[ask-multi]] [[say:Got them.]]")}`;
    await send(page, several);
    await page.getByRole("checkbox", { name: /^Lint/ }).check();
    await page.getByLabel("Your own answer").fill("Fuzz");
    await button(page, "Answer").click();
    await reply(page, "Got them.");
    await conversation(page).locator("summary", { hasText: "Which checks" }).click();
    await conversation(page).locator(".output", { hasText: "Lint, Fuzz" }).waitFor();
    await turnEnds();

    // Review a diff.
    const fourth = `Edit ${await lab.play("[[edit]] [[say:Edited.]]")}`;
    await send(page, fourth);
    await permission.locator(".added", { hasText: "hello there" }).waitFor();
    await button(page, "Yes").click();
    await reply(page, "Edited.");
    await turnEnds();
    await button(page, "Changes").click();
    await page.locator(".file .removed", { hasText: "hello world" }).waitFor();
    await page.locator(".file .added", { hasText: "hello there" }).click();
    const remark = `Too informal. ${await lab.play("[[say:Point taken.]]")}`;
    await page.getByRole("textbox", { name: "Comment" }).fill(remark);
    await button(page, "Send to agent").click();
    const comment = `Comment on hello.txt:2\n> hello there\n\n${remark}`;
    await button(page, "Chat").click();
    await reply(page, "Point taken.");
    await turnEnds();

    // Type in the terminal, which keeps its size.
    const size = () =>
      world.tmux.run("list-windows", "-t", "=ccgram", "-F", "#{window_width}x#{window_height}");
    const sizeBefore = await size();
    await openTerminal(page);
    const typed = `By hand ${await lab.play("[[say:Heard the keys.]]")}`;
    await page.keyboard.insertText(typed);
    await terminalShows(page, "By hand");
    await button(page, "Enter").click();
    await terminalShows(page, "Heard the keys.");
    expect(await size()).toEqual(sizeBefore);
    await button(page, "Chat").click();
    await reply(page, "Heard the keys.");
    await turnEnds();

    // Go offline, and catch up.
    await page.context().setOffline(true);
    await page.getByText("Offline. Reconnecting").waitFor();
    const elsewhere = `Meanwhile ${await lab.play("[[say:While you were away.]]")}`;
    const session = (await client.sessions())[0]!;
    await expect.poll(async () => (await client.session(session.id)).hold).toBeNull();
    await client.act(session, { kind: "message.send", data: { text: elsewhere } });
    await expect
      .poll(async () => JSON.stringify(await client.history(session.id)))
      .toContain("While you were away.");
    await turnEnds();
    const last = `Back ${await lab.play("[[say:Welcome back.]]")}`;
    await send(page, last);
    await conversation(page).getByText("It goes when you are back online.").waitFor();
    expect(await conversation(page).textContent()).not.toContain("While you were away.");
    await page.context().setOffline(false);
    await reply(page, "While you were away.");
    await reply(page, "Welcome back.");

    expect(await lab.prompts()).toEqual([
      first,
      second,
      third,
      several,
      fourth,
      comment,
      typed,
      elsewhere,
      last,
    ]);
    await expect.poll(() => conversation(page).locator(".user").count()).toBe(9);
    expect(await composer(page).inputValue()).toBe("");
    expect(browser.problems).toEqual([]);
  },
);
