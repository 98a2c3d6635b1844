import { startAssistStandIn, type AssistStandIn } from "@ccgram/assist-stand-in";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { answerTo, heard } from "../flows/desk.js";
import { assistSettings, bindShell } from "./kit.js";

let world: World;
let service: AssistStandIn;
beforeAll(async () => {
  service = await startAssistStandIn();
  world = await startWorld({ settings: assistSettings(service, "WHISPER") });
});
beforeEach(() => world.reportOnFailure());
afterAll(() => Promise.all([world.close(), service.close()]));

const note = { bytes: "OggS sound" };

test("a voice message is shown as text, and sent once or discarded", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  service.next("transcription", { text: "Never mind" }, { text: " Run the tests " });
  topic.sendFile("voice", note);
  const unwanted = await topic.waitFor("🎤 Never mind");
  await topic.tap("Discard");
  await expect.poll(() => unwanted.deleted).toBe(true);

  const spoken = topic.sendFile("voice", note);
  const card = { ...(await topic.waitFor("🎤 Run the tests")) };
  await world.daemon.restart();
  topic.press(card, "Send to agent");
  expect((await answerTo(topic.press(card, "Discard"))).text).toContain("already");
  await heard(agent, "Run the tests");
  await expect.poll(() => spoken.reaction).toBe("👍");
});

test("an error, a time-out and silence each leave the message to be tried again", async () => {
  const agent = await world.startAgent();
  const { topic } = agent;
  service.next(
    "transcription",
    { status: 401, message: `Incorrect API key: ${service.apiKey}` },
    "hang",
    { text: " " },
    { text: "At last" },
  );
  topic.sendFile("voice", note);
  for (const reason of ["refused the key", "within 4 s", /No words|no speech/i]) {
    const failure = await topic.waitFor(reason);
    expect(failure.text).not.toContain(service.apiKey);
    await topic.tap("Try again", { on: failure });
  }
  await topic.tap("Send to agent");
  await heard(agent, "At last");
  await topic.waitFor("Noted");
  topic.sendFile("voice", { ...note, size: 21 * 1024 * 1024 });
  await topic.waitFor("at most 20 MB");
});

test("autosend shows the text too, replies are spoken, and no spoken words run in a shell unasked", async () => {
  await world.daemon.stop();
  await world.daemon.start({ ...assistSettings(service, "TTS"), CCGRAM_VOICE_AUTOSEND: "true" });
  const agent = await world.startAgent();
  const { topic } = agent;
  service.next("transcription", { text: "Go on [[quiet]]" });
  topic.sendFile("voice", note);
  await topic.waitFor("🎤 Go on");
  await heard(agent, "Go on [[quiet]]");

  service.next("speech", { status: 400, message: "No such voice" }, "hang");
  for (const text of ["First.", "Second.", "It **works**.\n\n```sh\nnpm test\n```"]) await agent.says(text);
  const voice = await topic.waitFor(({ file }) => file?.kind === "voice");
  expect(voice.file?.bytes.toString()).toBe("OggSIt works.");
  expect(topic.text()).toMatch(/First[^]*Second[^]*npm test/);

  await agent.says(`It is ${world.telegram.token}`);
  await topic.waitFor(({ file }) => file?.bytes.toString() === "OggSIt is [secret]");

  await agent.pane.type("/exit");
  await topic.waitForButton("Use the shell");
  service.next("transcription", { text: "echo misheard" }, { text: "echo misheard" });
  topic.sendFile("voice", note);
  await topic.waitFor("Your message is kept");
  expect(await agent.pane.screen()).not.toContain("misheard");

  const shell = await bindShell(world, "spoken");
  shell.topic.sendFile("voice", note);
  await shell.topic.waitForButton("Run as a command");
  expect(await shell.pane.screen()).not.toContain("misheard");
  await shell.topic.tap("Run as a command");
  await shell.topic.tap("Set up");
  await shell.topic.waitFor("$ echo misheard\nmisheard");
});
