import { inspect } from "node:util";
import { expect, test } from "vitest";
import { startTelegram } from "@ccgram/telegram-emulator";
import { createBotApi, upload } from "./api.js";

test("every failure is classified, and none holds the token or the text", async () => {
  await using telegram = await startTelegram({ flood: false });
  const api = createBotApi({ token: telegram.token, apiRoot: telegram.url });
  const faults = [
    [{ type: "reset" }, "unconfirmed"],
    [{ type: "page", status: 200 }, "unconfirmed"],
    [{ type: "page", status: 502 }, "unconfirmed"],
    [{ type: "throttle", retryAfterSeconds: 1 }, "throttled"],
    [{ type: "error", code: 400, description: "Bad Request: topic_not_modified" }, "not_modified"],
    [{ type: "error", code: 400, description: "Bad Request: TOPIC_NOT_MODIFIED" }, "not_modified"],
    [{ type: "error", code: 400, description: "Bad Request: message is not modified" }, "not_modified"],
    [{ type: "error", code: 403, description: "Forbidden: bot was blocked by the user" }, "removed"],
    [{ type: "error", code: 400, description: "Bad Request: something new" }, "refused"],
    // Last, since the call may be given up before the emulator has read it, and leave its fault for the next.
    [{ type: "hang" }, "unconfirmed"],
  ] as const;
  for (const [fault, kind] of faults) {
    telegram.fail("sendMessage", fault, { times: 1 });
    const error = await api
      .call(
        "sendMessage",
        { chat_id: telegram.group.id, text: "private words" },
        { timeoutMs: fault.type === "hang" ? 100 : 60_000 },
      )
      .catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ name: "BotApiError", kind });
    expect(inspect(error, { depth: null })).not.toContain(telegram.token.split(":")[1]);
    expect(inspect(error, { depth: null })).not.toContain("private words");
  }
});

test("a call that fell into an outage is given up when the outage ends", async () => {
  await using telegram = await startTelegram({ flood: false });
  const api = createBotApi({ token: telegram.token, apiRoot: telegram.url });
  const send = () =>
    api.call("sendMessage", { chat_id: telegram.group.id, text: "hello" }).catch((error) => error);

  telegram.fail("sendMessage", { type: "hang" });
  const silence = telegram.fail("getMe", { type: "reset" }, { times: 2 });
  // Left alone, this one would wait for a minute.
  telegram.fail("getUpdates", { type: "hang" });
  const poll = api.call("getUpdates", {}, { timeoutMs: 60_000 }).catch((error) => error);
  expect(await send()).toMatchObject({ kind: "unconfirmed" });
  expect(await poll).toMatchObject({ kind: "unconfirmed", description: "the call fell into an outage" });
  expect(silence.hits).toBe(2);
});

test("a large upload keeps its bytes and its reply link, and comes back by download", async () => {
  await using telegram = await startTelegram({ flood: false });
  const api = createBotApi({ token: telegram.token, apiRoot: telegram.url });
  const { general, id } = telegram.group;
  const question = await api.call("sendMessage", { chat_id: id, text: "Which file?" });
  const bytes = new Uint8Array(5_000_000).fill(7);
  const sent = await api.call("sendDocument", {
    chat_id: id,
    document: upload(bytes, 'a"\r\nb.bin'),
    reply_parameters: { message_id: question.message_id },
  });
  expect(sent.reply_to_message?.message_id).toBe(question.message_id);
  expect(general.messages().at(-1)?.file?.name).toBe("a___b.bin");
  expect((await api.download(sent.document.file_id)).equals(bytes)).toBe(true);
});
