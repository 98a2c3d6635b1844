import { waitFor, type StandIn } from "@ccgram/agent-lab";
import type { Topic } from "@ccgram/telegram-emulator";
import type { World } from "@ccgram/world";
import path from "node:path";
import { expect } from "vitest";

/** The two banners of a session that has ended. */
export const GONE = "The terminal is gone.";
export const EXITED = "Claude has exited.";

export async function git(world: World, cwd: string, ...args: string[]) {
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const { code, stdout, stderr } = await world.scratch.run("git", [...identity, ...args], { cwd });
  if (code !== 0) throw new Error(stderr);
  return stdout.trim();
}

export async function makeFolder(world: World, name: string) {
  await world.scratch.write(`${name}/README.md`, name);
  return path.join(world.scratch.home, name);
}

export async function makeRepository(world: World, name: string) {
  const folder = await makeFolder(world, name);
  await git(world, folder, "init", "--initial-branch=main");
  await git(world, folder, "add", ".");
  await git(world, folder, "commit", "--message=First");
  return folder;
}

/** The names of the windows, without the one that holds the tmux session open. */
export async function windows(world: World) {
  const listing = await world.tmux.run("list-windows", "-a", "-F", "#{window_name}");
  return listing.split("\n").filter((name) => name && !name.startsWith("_"));
}

export const startOf = (agent: StandIn) => agent.log("start")[0]!;

export const heard = (agent: StandIn, ...prompts: string[]) =>
  expect.poll(() => agent.prompts()).toEqual(prompts);

type Thread = Pick<Topic, "say" | "waitFor" | "messages">;

/** Sends a message and gives the bot's next one that matches. */
export function ask(thread: Thread, text: string, answer: string | RegExp, options = {}) {
  const sent = thread.say(text, options);
  return thread.waitFor(
    ({ id, text: said }) =>
      id > sent.id && (typeof answer === "string" ? said.includes(answer) : answer.test(said)),
  );
}

export const labels = (message: { keyboard: { text: string }[][] }) =>
  message.keyboard.flat().map(({ text }) => text);

export const answerTo = <Answer>(tap: { answer: Answer }) => waitFor("the answer to a tap", () => tap.answer);

/** Starts the stand-in by a typed line, and waits for its first reply. */
export async function startTyped(world: World, topic: Topic, line: string) {
  await ask(topic, line, "Noted");
  return world.standIns.next();
}

/**
 * Crashes between two steps. A message that was in flight would rightly be sent again, so a command that
 * changes nothing first shows that the thread's earlier ones are done.
 */
export async function crashAndStart(world: World, thread: Thread) {
  await ask(thread, "/agent nobody", /There is no (agent|session)/);
  await world.daemon.crash();
  await world.daemon.start();
}

/** Crashes the daemon and starts it with its clock set forward, so that no test waits out a time limit. */
export async function aMinuteLater(world: World) {
  await world.daemon.crash();
  const clock = await world.scratch.write(
    "later.cjs",
    "const { now } = Date; Date.now = () => now() + 61_000;",
  );
  await world.daemon.start({ NODE_OPTIONS: `--require ${clock}` });
}
