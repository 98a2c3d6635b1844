import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { waitFor, type Pane } from "@ccgram/agent-lab";
import type { Topic } from "@ccgram/telegram-emulator";
import type { World } from "@ccgram/world";
import { expect } from "vitest";

/** One person talking to one real agent in its topic. */
export function chatWith(world: World, { pane, topic }: { pane: Pane; topic: Topic }, title: string) {
  const session = () =>
    waitFor(`the session ${title}`, async () =>
      (await world.client.sessions()).find((one) => one.title === title),
    );
  const isOpen = (message: { keyboard: { text: string }[][] }, label: string) =>
    message.keyboard.flat().some(({ text }) => text.includes(label));
  let replies = 0;

  const chat = {
    pane,
    topic,
    session,
    exists: (file: string) => existsSync(path.join(world.scratch.project, file)),
    /** A prompt that plays `markers` and then ends its turn with a reply that no other has. */
    async prompt(markers = "", words = "Go") {
      const reply = `This is reply ${++replies} in ${title}.`;
      return { text: `${words} ${await world.lab.play(`${markers} [[say:${reply}]]`)}`, reply };
    },
    async say(markers = "", words?: string) {
      const prompt = await chat.prompt(markers, words);
      topic.say(prompt.text);
      return prompt;
    },
    async rests() {
      await expect
        .poll(async () => {
          const { status, openRequests, hold } = await session();
          return { state: status.state, openRequests, hold };
        })
        .toEqual({ state: expect.stringMatching(/idle|done/), openRequests: [], hold: null });
      await expect.poll(() => topic.messages().filter((message) => isOpen(message, "⌨️ Keys"))).toEqual([]);
    },
    async hears({ reply }: { reply: string }) {
      await topic.waitFor(reply);
      await chat.rests();
    },
    /** The open card that offers `label` and says `text`. */
    card: (label: string, text = "") =>
      topic.waitFor((message) => isOpen(message, label) && message.text.includes(text)),
    async choose(label: string, text = "") {
      const answer = await topic.tap(label, { on: await chat.card(label, text) });
      expect(answer.alert && answer.text).toBeFalsy();
    },
  };
  return chat;
}
export type Chat = ReturnType<typeof chatWith>;

/** Words that pickers, commands and line continuation would swallow all reach the model. */
export async function sendsWordsAsWords(world: World, chat: Chat, { oneByOne = false } = {}) {
  const texts = [
    "/tmp/build.log is empty",
    "several\nlines\n\nwith a gap\nand more",
    "a path that ends in a backslash\\",
    "who is @nobody",
    `long ${"0123456789 ".repeat(300)}end`,
  ];
  const received = async (count: number) =>
    (await world.lab.prompts()).slice(-count).map((text) => text.replace(/^[\u2060\\]|\\(?=@)/g, "").trim());
  for (const text of texts) {
    chat.topic.say(text);
    if (!oneByOne) continue;
    await expect.poll(() => received(1)).toEqual([text]);
    await chat.rests();
  }
  await expect.poll(() => received(texts.length)).toEqual(texts);
  await chat.rests();

  for (const [text, literal] of [
    ["/clear is a command that I only mention", true],
    ["!important", true],
    ["!", false],
    ["/ clear", false],
    ["\n/clear", false],
    ["./hello.txt", false],
  ] as const) {
    const result = await world.client.act(await chat.session(), {
      kind: "message.send",
      data: { text, literal },
    });
    expect(result.outcome).toBe("sent");
    await expect.poll(() => received(1)).toEqual([text.trim()]);
    await chat.rests();
  }
}

export async function keepsTheDraft(world: World, chat: Chat) {
  await chat.pane.paste("half a thought");
  await chat.pane.waitFor("half a thought");
  const prompt = await chat.say();
  await expect.poll(async () => (await chat.session()).hold?.reason).toBe("draft");
  expect(await chat.pane.screen()).toContain("half a thought");
  await chat.pane.keys("C-c");
  await chat.hears(prompt);
  expect((await world.lab.prompts()).at(-1)).toBe(prompt.text);
}

/** A short prompt and one that the agent folds are each left in the box by a crash. Each then goes in, once. */
export async function recoversFromHalfTypedPrompts(world: World, chat: Chat) {
  const NODE_OPTIONS = `--import=${new URL("./die-after-paste.js", import.meta.url).href}`;
  for (const [text, shown] of [
    ["Interrupted words", /Interrupted words/],
    [`Interrupted ${"0123456789 ".repeat(150)}end`, /Interrupted 0123|\[paste/i],
  ] as const) {
    await world.daemon.restart({ NODE_OPTIONS });
    const message = chat.topic.say(text);
    await world.daemon.exited();
    await chat.pane.waitFor(shown);
    await world.daemon.start({ NODE_OPTIONS: undefined });
    await expect.poll(() => message.reaction).toBe("👍");
    await expect.poll(async () => (await world.lab.prompts()).at(-1)).toBe(text);
    await chat.rests();
    expect((await world.lab.prompts()).filter((prompt) => prompt.includes(text))).toEqual([text]);
    expect(
      chat.topic
        .messages()
        .filter(({ replyTo }) => replyTo === message)
        .map(({ text: notice }) => notice),
    ).not.toContainEqual(expect.stringContaining("⚠️"));
  }
}

export async function followsUpWhileBusy(world: World, chat: Chat) {
  const first = await chat.say("[[slow:2]]");
  await chat.pane.waitFor(/Slow line 1\./);
  const second = await chat.say();
  await chat.hears(second);
  expect(chat.topic.text()).toContain("Slow line 8.");
  expect(chat.topic.text()).toContain(first.reply);
  expect((await world.lab.prompts()).slice(-2)).toEqual([first.text, second.text]);
}

export async function isInterrupted(world: World, chat: Chat, notice: string) {
  const count = () => chat.topic.text().split(notice).length;
  const before = count();
  const { reply } = await chat.say("[[say:Starting something long.]] [[slow:60]]");
  await chat.pane.waitFor("Starting something long.");
  await world.client.act(await chat.session(), { kind: "run.interrupt", data: {} });
  await expect.poll(count).toBe(before + 1);
  await chat.rests();
  expect(chat.topic.text()).not.toContain(reply);
}

/** `always` is the choice that lasts. The second `mkdir` can run only because of it. */
export async function approvesAndDenies(
  world: World,
  chat: Chat,
  { allow, always, deny }: Record<"allow" | "always" | "deny", string>,
) {
  // The scripted model leaves Codex's sandbox only for a command with `touch` in it.
  const twice = "[[shell:mkdir -p touched]]".repeat(2);
  const made = await chat.say(`[[shell:touch made.txt && echo created]] ${twice} [[edit]]`);
  await chat.choose(allow, "touch made.txt && echo created");
  await chat.choose(always, "mkdir -p touched");
  await chat.choose(always, "-hello world\n+hello there");
  await chat.hears(made);
  expect(chat.exists("touched")).toBe(true);
  expect(chat.exists("made.txt")).toBe(true);
  expect(readFileSync(path.join(world.scratch.project, "hello.txt"), "utf8")).toContain("hello there");

  await chat.say("[[shell:touch denied.txt]]");
  await chat.choose(deny, "touch denied.txt");
  await chat.rests();
  expect(chat.exists("denied.txt")).toBe(false);
}

/** Text is sent before the dialog opens, as it opens, and once its card is up. None of it may approve. */
export async function neverApprovesByChat(world: World, chat: Chat, deny: string) {
  const offers = (keyboard: { text: string }[][]) => keyboard.flat().some(({ text }) => text.includes(deny));
  for (const moment of ["before", "opening", "open"]) {
    const file = `${moment}.txt`;
    const asked = await chat.say(`[[shell:touch ${file}]]`);
    if (moment === "opening")
      await expect.poll(() => world.lab.prompts(), { interval: 2 }).toContain(asked.text);
    if (moment === "open") await chat.card(deny, file);
    const text = await chat.say("", "yes");
    // Text that is older than the card waits for it. Which of the two came first is the race under test.
    const card = await waitFor("a card or the reply", () =>
      chat.topic
        .messages()
        .find(
          ({ text: shown, keyboard }) =>
            shown.includes(text.reply) || (shown.includes(file) && offers(keyboard)),
        ),
    );
    if (moment !== "open" && offers(card.keyboard)) chat.topic.press(card, deny);
    await chat.hears(text);
    expect(chat.exists(file)).toBe(false);
    expect((await world.lab.prompts()).filter((prompt) => prompt.includes(text.text))).toHaveLength(1);
  }
}

export async function startsAfresh(chat: Chat) {
  const before = (await chat.session()).conversation?.id;
  chat.topic.say("/clear");
  await expect.poll(() => chat.pane.screen()).not.toContain("This is reply");
  await chat.rests();
  await chat.hears(await chat.say("", "Afresh"));
  await expect.poll(async () => (await chat.session()).conversation?.id ?? before).not.toBe(before);
}

export function expectEachReplyOnce(world: World, chat: Chat) {
  const replies = chat.topic.text().match(/This is reply \d+ in [\w-]+/g) ?? [];
  expect(replies.length).toBeGreaterThan(0);
  expect(replies).toEqual([...new Set(replies)]);
  expect(chat.topic.text()).not.toMatch(
    /INJECTED|COMPACTION-SUMMARY|Subagent report|tools\.exec_command|\[\[play/,
  );
  expect([...world.telegram.refusals(), ...world.telegram.losses]).toEqual([]);
}

export async function runsShellCommand(chat: Chat) {
  chat.topic.say("!touch banged.txt; echo $((6 * 7)); false");
  await chat.topic.waitFor("⚠️ $ touch banged.txt; echo $((6 * 7)); false\n42\n(exit 1)");
  expect(chat.exists("banged.txt")).toBe(true);
  await chat.rests();
}

export async function compacts(chat: Chat) {
  chat.topic.say("/compact");
  await chat.topic.waitFor("Conversation compacted.");
  await chat.rests();
}

async function quitAndResume(world: World, chat: Chat, quit: string, conversationId: string) {
  chat.topic.say(quit);
  await expect.poll(async () => (await chat.session()).formerAgent).toBeTruthy();
  await world.client.relaunch((await chat.session()).id, { from: { type: "resume", conversationId } });
}

/** Goes back to a conversation that /clear has left. */
export async function isResumed(world: World, chat: Chat, quit: string, conversationId: string) {
  expect(await world.client.conversations({ provider: (await chat.session()).provider })).toContainEqual(
    expect.objectContaining({ id: conversationId, directory: world.scratch.project }),
  );
  await quitAndResume(world, chat, quit, conversationId);
  await chat.topic.waitFor("Resumed conversation");
  await expect.poll(async () => (await chat.session()).conversation?.id).toBe(conversationId);
  await chat.rests();
  await chat.hears(await chat.say());
  expectEachReplyOnce(world, chat);
}

/** Reopens the conversation that `startsAfresh` began. `onStart` answers what the agent asks about its new hooks. */
export async function isResumedWithHooks(world: World, chat: Chat, allow: string, onStart = async () => {}) {
  const { provider, conversation } = await chat.session();
  const conversationId = conversation!.id;
  expect(await world.client.conversations({ provider })).toContainEqual(
    expect.objectContaining({ id: conversationId, summary: expect.stringContaining("Afresh") }),
  );
  expect((await world.cli(["hook", "--install", "--provider", provider])).code).toBe(0);
  await quitAndResume(world, chat, "/quit", conversationId);
  await onStart();

  const again = await chat.say("[[shell:touch resumed.txt]]");
  await chat.card(allow, "touch resumed.txt");
  await expect.poll(async () => (await chat.session()).openRequests[0]?.source).toBe("hook");
  await chat.choose(allow);
  await chat.hears(again);
  expect((await chat.session()).conversation?.id).toBe(conversationId);
  expectEachReplyOnce(world, chat);
}
