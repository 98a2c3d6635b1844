import { now } from "@ccgram/agent-lab";
import { PHONE, startBrowser, type Locator } from "@ccgram/world/browser";
import path from "node:path";
import { frameShowing } from "../measure/page.js";
import { LAST_REPLY } from "../measure/workloads.js";
import { lastWord, PROMPT_SIGN, type Move, type Ways } from "./features.js";
import type { Stage } from "./stage.js";

const made = async (move: Promise<Move>): Promise<unknown> => (await move)();

export async function throughConsole(stage: Stage): Promise<Ways> {
  const page = await (await startBrowser(stage.world)).pair(PHONE);
  const button = (name: string | RegExp): Locator => page.getByRole("button", { name, exact: true });
  const composer = page.getByRole("textbox", { name: "Message" });

  /** Loads the console afresh at a session, or with null at the list. */
  async function open(title?: string | null, view = "chat"): Promise<void> {
    const query = title === null ? "" : `?session=${(await stage.session(title)).id}&view=${view}`;
    await page.goto(`${stage.world.daemon.url}/${query}`);
    await frameShowing(page, title === null ? ".sidebar" : "h1", "");
  }
  /** Stays where it is if that is the place. */
  async function visit(title?: string, view = "chat"): Promise<void> {
    if (!page.url().endsWith(`${(await stage.session(title)).id}&view=${view}`)) await open(title, view);
  }
  async function pressing(name: string | RegExp): Promise<Move> {
    // The driver's own checks before a click would be most of the time.
    await button(name).click({ trial: true });
    const element = await button(name).elementHandle();
    return () => element?.dispatchEvent("click");
  }
  const until =
    (move: Move, selector: string, text: string): Move =>
    async () =>
      (await Promise.all([frameShowing(page, selector, text).then(now), move()]))[0];
  const press = (name: string | RegExp): Promise<unknown> => made(pressing(name));
  async function typing(text: string, selector: string, shown: string): Promise<Move> {
    const box = page.getByRole("searchbox").last();
    await box.focus();
    return until(() => page.keyboard.insertText(text), selector, shown);
  }
  async function searching(text: string, shown: string): Promise<Move> {
    await open();
    await press("Search");
    return typing(text, "dialog .match", shown);
  }
  async function newSession(directory: string): Promise<void> {
    await page.evaluate(
      `localStorage.setItem("ccgram.launch", ${JSON.stringify(JSON.stringify({ directory }))})`,
    );
    await open(null);
  }
  async function showChanges(): Promise<Move> {
    await open("repository");
    return until(await pressing("Changes"), ".files", "file-0.txt");
  }
  async function pickFolder(): Promise<Move> {
    await newSession(path.join(stage.world.scratch.home, "Workspace"));
    await press("New session");
    return until(await pressing(/Change$/), "dialog", "app-0");
  }
  async function showSettings(): Promise<Move> {
    await open(null);
    return until(await pressing("Settings"), "dialog", "This device");
  }

  return {
    shared: {
      "List the sessions": () => async () => {
        await page.goto(stage.world.daemon.url, { waitUntil: "commit" });
        await frameShowing(page, ".sidebar", "repository");
        return now();
      },
      async "One session's details"() {
        await open();
        return until(await pressing("Session menu"), "dialog", "Folder");
      },
      async "The newest messages"() {
        await open(stage.title, "changes");
        return until(await pressing("Chat"), ".conversation", LAST_REPLY);
      },
      "Search, for a recent reply": (text) => searching(text, LAST_REPLY),
      "Search, for the first prompt": (text) => searching(text, text),
      async "Past conversations"() {
        await newSession(stage.world.scratch.project);
        return until(await pressing("New session"), "dialog", "Or resume a conversation");
      },
      async "The agent's commands"() {
        await visit();
        await composer.fill("");
        return until(() => page.keyboard.insertText("/"), ".completions", "task-1");
      },
      "Browse folders": pickFolder,
      async "Find a project"(name) {
        await made(pickFolder());
        return typing(name, "dialog", `Workspace/${name}`);
      },
      async "Open the live terminal"() {
        await open();
        return until(await pressing("Terminal"), ".xterm-rows", PROMPT_SIGN);
      },
      "Uncommitted changes": showChanges,
      async "The last turn's changes"() {
        await made(showChanges());
        await page.waitForLoadState("networkidle");
        return until(
          await pressing("Last turn"),
          ".toolbar:has([aria-pressed=true]:last-child) + * .files",
          "file-0.txt",
        );
      },
      async "A patch"() {
        await visit("repository", "changes");
        await frameShowing(page, ".diff", "changed 0");
        const fold = await page.locator(".file summary").first().elementHandle();
        await fold?.click();
        await page.locator(".file").first().locator(".diff").waitFor({ state: "detached" });
        return until(() => fold?.dispatchEvent("click"), ".file .diff", "changed 0");
      },
      async "Upload a file"() {
        await visit();
        const file = path.join(stage.repository, "data.bin");
        return async () => {
          const atMs = await until(
            () => page.locator("input[type=file]").setInputFiles(file),
            ".chip:has(button)",
            "",
          )();
          await press("Remove data.bin");
          return atMs;
        };
      },
      async "A prompt, to Enter"(text) {
        await visit();
        await composer.fill(text);
        return pressing("Send");
      },
      "A reply, to its last word": (text) =>
        until(() => stage.agent.says(text), ".conversation", lastWord(text)),
      "An approval, to the agent": () => pressing("Yes"),
      "An interrupt, to the agent": () => pressing("Interrupt"),
      "A key, to the agent": () => visit(stage.title, "terminal").then(() => pressing("Left")),
      async "A shell command, to its start"(command) {
        await visit("shell", "terminal");
        await page.getByRole("textbox", { name: "Command" }).fill(command);
        return pressing("Run");
      },
      "Resume, to the agent running": () => visit().then(() => pressing("Resume")),
      async "Rename a session"(title) {
        await visit();
        await press("Session menu");
        await page.getByLabel("Name", { exact: true }).fill(title);
        return pressing("Rename");
      },
      async "A new session, to its agent running"() {
        await newSession(stage.world.scratch.project);
        await press("New session");
        return pressing(/^Start Claude/);
      },
      async "The same in a new worktree"(branch) {
        await newSession(stage.repository);
        await press("New session");
        await page.getByRole("checkbox").check();
        await page.getByLabel("Branch").fill(branch);
        return pressing(/^Start Claude/);
      },
      async "Keep the shell that an agent left"(title) {
        await open(title);
        return until(await pressing("Keep it as a shell"), ".dock button", "Set up");
      },
      async "Close a session"(title) {
        await open(title);
        await press("Session menu");
        await press("Close session");
        return pressing("End the terminal");
      },
    },
    own: { "Settings and devices": [showSettings] },
  };
}
