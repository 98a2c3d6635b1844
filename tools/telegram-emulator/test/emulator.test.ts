import { Telegram } from "telegraf";
import { describe, expect, test } from "vitest";
import { startTelegram, type TelegramOptions } from "../src/index.js";

async function connect(options?: TelegramOptions) {
  const telegram = await startTelegram(options);
  const client = new Telegram(telegram.token, { apiRoot: telegram.url });
  const call = (method: string, parameters: object = {}) =>
    client.callApi(method as "getMe", {
      ...(method.match(/Updates|Callback|getFile/) ? {} : { chat_id: telegram.group.id }),
      ...parameters,
    }) as Promise<never>;
  return Object.assign(telegram, { client, call });
}

const bold = (offset: number, length: number) => ({ type: "bold", offset, length });
const keyboard = (...row: object[]) => ({ reply_markup: { inline_keyboard: [row] } });

test("a user and a bot talk in a topic", async () => {
  await using telegram = await connect();
  const topic = telegram.group.createTopic("api");
  const hello = topic.say("/start now");

  expect(await telegram.call("getUpdates")).toMatchObject([
    { message: { forum_topic_created: { name: "api" } } },
    {
      message: {
        text: "/start now",
        entities: [{ type: "bot_command", offset: 0, length: 6 }],
        message_thread_id: topic.id,
        is_topic_message: true,
        reply_to_message: { message_id: topic.id },
      },
    },
  ]);

  await telegram.call("setMessageReaction", {
    message_id: hello.id,
    reaction: [{ type: "emoji", emoji: "👀" }],
  });
  await telegram.call("sendMessage", {
    message_thread_id: topic.id,
    text: " Go on? \n",
    entities: [bold(1, 8)],
    disable_notification: true,
    ...keyboard({ text: "Yes", callback_data: "y" }),
  });
  const card = await topic.waitForButton("Yes");
  expect(hello.reaction).toBe("👀");
  expect(card).toMatchObject({ text: "Go on?", entities: [bold(0, 6)], sound: false });

  const tap = topic.press(card, "Yes");
  await telegram.call("answerCallbackQuery", { callback_query_id: tap.id, text: "Done" });
  await telegram.call("editMessageText", { message_id: card.id, text: "Going on." });
  expect(tap.answer).toEqual({ text: "Done", alert: false });
  expect([topic.texts(), topic.buttons()]).toEqual([["Going on."], []]);
  await expect(telegram.call("editMessageText", { message_id: card.id, text: "Going on." })).rejects.toThrow(
    "not modified",
  );
  await expect(telegram.call("answerCallbackQuery", { callback_query_id: tap.id })).rejects.toThrow(
    "query is too old",
  );

  topic.delete();
  await expect(telegram.call("sendMessage", { message_thread_id: topic.id, text: "x" })).rejects.toThrow(
    "thread not found",
  );
  await expect(telegram.call("editForumTopic", { message_thread_id: topic.id, name: "api" })).rejects.toThrow(
    "TOPIC_ID_INVALID",
  );
});

test.each([
  ["message is too long", { text: "x".repeat(4097) }],
  ["text must be non-empty", { text: "\u200b" }],
  ["encoded in UTF-8", { text: "\ud83d" }],
  ["ends after the end", { text: "ab", entities: [bold(1, 2)] }],
  ["middle of a UTF-16 symbol", { text: "🙂", entities: [bold(0, 1)] }],
  ["overlap in part", { text: "abc", entities: [bold(0, 2), { ...bold(1, 2), type: "italic" }] }],
  ["cannot be combined", { text: "abc", entities: [bold(0, 3), { ...bold(1, 1), type: "code" }] }],
  ["Wrong HTTP URL", { text: "a", entities: [{ ...bold(0, 1), type: "text_link", url: "src/a.ts" }] }],
  ["BUTTON_DATA_INVALID", { text: "a", ...keyboard({ text: "b", callback_data: "é".repeat(33) }) }],
  ["BUTTON_TYPE_INVALID", { text: "a", ...keyboard({ text: "b", web_app: { url: "https://example.com" } }) }],
  ["message thread not found", { text: "a", message_thread_id: 1 }],
  ["message to be replied not found", { text: "a", reply_parameters: { message_id: 99 } }],
  ["chat not found", { text: "a", chat_id: 5 }],
  ["parse_mode", { text: "a", parse_mode: "HTML" }],
])("refuses a message: %s", async (description, parameters) => {
  await using telegram = await connect();
  await expect(telegram.call("sendMessage", parameters)).rejects.toThrow(description);
  expect(telegram.group.general.texts()).toEqual([]);
});

test("entities past the hundredth are dropped without an error", async () => {
  await using telegram = await connect();
  await telegram.call("sendMessage", {
    text: "x".repeat(103),
    entities: Array.from({ length: 103 }, (_, at) => bold(at, 1)),
  });
  expect(telegram.group.general.messages()[0]?.entities).toHaveLength(100);
  expect(telegram.losses).toHaveLength(1);
});

test("files travel both ways", async () => {
  await using telegram = await connect();
  const { client, group } = telegram;
  const bytes = Buffer.from([0, 255, 13, 10, 45, 45]);
  await client.sendDocument(
    group.id,
    { source: bytes, filename: "résumé.bin" },
    { caption: "here", disable_notification: true },
  );
  await client.sendMediaGroup(
    group.id,
    ["a", "b"].map((name) => ({ type: "document" as const, media: { source: bytes, filename: name } })),
  );
  expect(group.general.messages()).toMatchObject([
    { text: "here", sound: false, file: { name: "résumé.bin", bytes } },
    { file: { name: "a" } },
    { file: { name: "b" } },
  ]);
  await expect(client.sendPhoto(group.id, { source: bytes })).rejects.toThrow("IMAGE_PROCESS_FAILED");

  const small = group.general.sendFile("voice", { bytes: "OggS" });
  const large = group.general.sendFile("document", { bytes: "x", size: 21 * 2 ** 20 });
  expect(await (await fetch(await client.getFileLink(small.file!.id))).text()).toBe("OggS");
  await expect(client.getFile(large.file!.id)).rejects.toThrow("file is too big");
});

test("the topics of a group share twenty sends and edits a minute", async () => {
  await using telegram = await connect();
  await telegram.call("createForumTopic", { name: "one" });
  const message_thread_id = (await telegram.group.waitForTopic("one")).id;
  for (let sent = 1; sent < 20; sent++) await telegram.call("sendMessage", { message_thread_id, text: "x" });

  await expect(telegram.call("sendMessage", { text: "x" })).rejects.toMatchObject({
    code: 429,
    parameters: { retry_after: expect.any(Number) },
  });
  await telegram.call("sendMessage", { chat_id: telegram.privateChat().id, text: "another budget" });
  telegram.passTime(60_000);
  await telegram.call("sendMessage", { text: "later" });
  expect(telegram.group.general.texts()).toEqual(["later"]);
});

describe("updates", () => {
  test("come again until an offset acknowledges them, and only in the kinds asked for", async () => {
    await using telegram = await connect();
    await telegram.call("getUpdates", { allowed_updates: ["message"] });
    const { general } = telegram.group;
    general.edit(general.say("one"), "edited");
    general.say("two");

    const both: { update_id: number }[] = await telegram.call("getUpdates");
    expect(both).toMatchObject([{ message: { text: "one" } }, { message: { text: "two" } }]);
    expect(await telegram.call("getUpdates")).toEqual(both);
    expect(await telegram.call("getUpdates", { offset: both[1]?.update_id })).toEqual(both.slice(1));
  });

  test("a second poller ends the older poll with a 409", async () => {
    await using telegram = await connect();
    const older = telegram.call("getUpdates", { timeout: 50 }).catch((error: unknown) => error);
    await expect.poll(() => telegram.updates.isPolling()).toBe(true);
    const newer = telegram.call("getUpdates", { timeout: 50 });
    expect(await older).toMatchObject({ code: 409 });
    telegram.group.general.say("hello");
    expect(await newer).toHaveLength(1);
  });

  test("a bot that is no administrator hears only commands", async () => {
    await using telegram = await connect();
    const { general } = telegram.createGroup({ bot: { status: "member" } });
    general.say("chatter");
    general.say("/start");
    expect(await telegram.call("getUpdates")).toMatchObject([{ message: { text: "/start" } }]);
  });
});

test("lost rights, removal and migration each have their own error", async () => {
  await using telegram = await connect();
  telegram.group.setBot({ can_manage_topics: false });
  await expect(telegram.call("createForumTopic", { name: "x" })).rejects.toThrow(
    "not enough rights to create a topic",
  );
  telegram.group.setBot({ status: "kicked" });
  await expect(telegram.call("sendMessage", { text: "x" })).rejects.toThrow(
    "403: Forbidden: bot was kicked from the supergroup chat",
  );

  const basic = telegram.createGroup({ kind: "group" });
  const forum = basic.migrate();
  await expect(telegram.call("sendMessage", { chat_id: basic.id, text: "x" })).rejects.toMatchObject({
    parameters: { migrate_to_chat_id: forum.id },
  });
});

test("only an unanswered call leaves its message behind", async () => {
  await using telegram = await connect();
  const send = (text: string) => telegram.call("sendMessage", { text });
  telegram.goOffline();
  await expect(send("offline")).rejects.toThrow("reason");
  telegram.goOnline();
  telegram.fail("sendMessage", { type: "throttle", retryAfterSeconds: 3 });
  telegram.fail("sendMessage", { type: "unanswered" });
  await expect(send("throttled")).rejects.toThrow("retry after 3");
  await expect(send("unanswered")).rejects.toThrow("reason");
  await send("fine");

  expect(telegram.group.general.texts()).toEqual(["unanswered", "fine"]);
  expect(telegram.calls().map(({ status }) => status)).toEqual([undefined, 429, undefined, 200]);
  expect(telegram.refusals()).toEqual([]);
});
