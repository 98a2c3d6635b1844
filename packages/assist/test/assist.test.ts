import { inspect } from "node:util";
import { startAssistStandIn, startEdgeStandIn } from "@ccgram/assist-stand-in";
import { MsEdgeTTS } from "msedge-tts";
import { expect, onTestFinished, test } from "vitest";
import { createAssist, isDangerous } from "../src/index.js";

const audio = { bytes: Buffer.from("OggS voice"), fileName: "voice.oga", mime: "audio/ogg" };
const wish = { wish: "list files", shell: "zsh", cwd: "/srv", recentOutput: `${"old ".repeat(5000)}new` };

async function start(overrides: { apiKey?: string; timeoutMs?: number } = {}) {
  const standIn = await startAssistStandIn();
  onTestFinished(() => standIn.close());
  const service = { provider: "openai", baseUrl: standIn.baseUrl, ...overrides } as const;
  const assist = createAssist({
    keys: { OPENAI_API_KEY: standIn.apiKey },
    transcription: { ...service, provider: "groq", language: "de" },
    speech: service,
    commands: service,
  });
  return { standIn, transcribe: assist.transcribe!, speak: assist.speak!, suggest: assist.suggestCommand! };
}

test("a service is off without a provider, and gets no other vendor's key", async () => {
  expect(createAssist({ speech: {} })).toEqual({ transcribe: null, speak: null, suggestCommand: null });
  const { suggestCommand } = createAssist({
    commands: { provider: "xai" },
    keys: { OPENAI_API_KEY: "sk-1" },
  });
  await expect(suggestCommand!(wish)).rejects.toThrow("Set CCGRAM_LLM_API_KEY or XAI_API_KEY");
});

test("voice is transcribed, and a reply is spoken", async () => {
  const { standIn, transcribe, speak } = await start();
  standIn.next("transcription", { status: 503 }, { text: " Hallo Welt " }, { text: "" });
  expect(await transcribe(audio)).toBe("Hallo Welt");
  expect(standIn.requests[1]?.body).toEqual({
    model: "whisper-large-v3",
    language: "de",
    file: { name: "voice.ogg", size: 10 },
  });
  await expect(transcribe(audio)).rejects.toThrow("No speech");
  await expect(transcribe({ ...audio, bytes: Buffer.alloc(26 << 20) })).rejects.toThrow("25 MB");

  const spoken = await speak("A sentence. ".repeat(1000));
  expect(Buffer.from(spoken.bytes).toString()).toBe(`OggS${"A sentence. ".repeat(341).trim()}`);
  expect(spoken.fileName).toBe("reply.ogg");
});

test("a suggestion is dangerous if the model or a rule says so, or if it cannot be read", async () => {
  const { standIn, suggest } = await start();
  const answers = (text: string) => {
    standIn.next("chat", { text });
    return suggest(wish);
  };
  const json = (command: string, dangerous?: boolean) =>
    JSON.stringify({ command, explanation: "Why.", dangerous });
  standIn.next("chat", { status: 400, param: "temperature" });
  expect(await answers(`\`\`\`json\n${json("ls", false)}\n\`\`\``)).toEqual({
    command: "ls",
    explanation: "Why.",
    dangerous: false,
  });
  expect(standIn.requests.map(({ body }) => body.temperature)).toEqual([0.1, undefined]);
  expect(JSON.stringify(standIn.requests[0]?.body)).toMatch(/^.{4000,5500}$/);
  for (const text of [json("ls", true), json("ls"), json("rm -rf build", false), "ls"]) {
    expect(await answers(text), text).toMatchObject({ dangerous: true });
  }
  await expect(answers(json("", false))).rejects.toThrow("no command. Why.");
});

test("failures name their cause and never the key", async () => {
  const { standIn, speak, transcribe } = await start();
  standIn.next("speech", { status: 403, message: `No access for ${standIn.apiKey}` });
  const error = await speak("a").catch((error: unknown) => error);
  expect(error).toMatchObject({ message: "Speech failed: 403 No access for [key]" });
  expect(inspect(error)).not.toContain(standIn.apiKey);
  await standIn.close();
  await expect(transcribe(audio)).rejects.toThrow(/^Transcription failed: .*ECONN/);

  const wrong = await start({ apiKey: "sk-wrong" });
  await expect(wrong.suggest(wish)).rejects.toThrow(/refused the key. Check CCGRAM_LLM_API_KEY.$/);
  const slow = await start({ timeoutMs: 100 });
  slow.standIn.next("transcription", "hang");
  await expect(slow.transcribe(audio)).rejects.toThrow("no answer came within 0.1 s");
});

test("Edge reads text as text, and a cut-off answer is a failure", async () => {
  const edge = await startEdgeStandIn();
  onTestFinished(() => edge.close());
  expect(MsEdgeTTS).toHaveProperty("WSS_URL");
  Object.assign(MsEdgeTTS, { WSS_URL: edge.url });
  const { speak } = createAssist({ speech: { provider: "edge" } });
  expect(await speak!("a <b> & c")).toEqual({
    bytes: Buffer.from("ID3a &#60;b&#62; &#38; c"),
    fileName: "reply.mp3",
  });
  edge.next("cut");
  await expect(speak!("a")).rejects.toThrow("Edge speech failed");
  edge.next("malformed");
  await expect(speak!("a")).rejects.toThrow("not in the expected form");
  edge.next("hang");
  await expect(createAssist({ speech: { provider: "edge", timeoutMs: 100 } }).speak!("a")).rejects.toThrow(
    "no answer",
  );
});

test("destructive commands are recognised however they are written", () => {
  const dangerous = [
    "rm -r a",
    "rm a -fR",
    "/bin/rm --recursive a",
    "cd a && \\rm \\\n -rf b",
    "sudo rm a",
    "ls | xargs rm",
    "sh -c 'rm -rf a'",
    "dd if=a of=b",
    "mkfs.ext4 a",
    "sudo shutdown now",
    "systemctl reboot",
    "halt",
    "poweroff",
    "kill -9 1",
    "kill -s KILL 1",
    "killall node",
    "chmod -R 777 .",
    "cat a >/dev/sda",
    'psql -c "drop  table a"',
    "find . -delete",
    "git reset --hard",
    "git push -f",
    "cat a | sh",
  ];
  const harmless = [
    "ls -R",
    "rm a; ls -r",
    "git add .",
    "kill 9",
    "chmod 644 a",
    "ls >/dev/null",
    "date +%dd",
    "git push",
    "ls | shuf",
    "cat reboot.md",
  ];
  expect([...dangerous, ...harmless].filter(isDangerous)).toEqual(dangerous);
});
