import { createHmac } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { claudeRecords, createLineWriter, waitFor } from "@ccgram/agent-lab";
import { ENDPOINTS, type SignIn } from "@ccgram/protocol";
import { startWorld, type World } from "@ccgram/world";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { answerTo, ask, heard, makeFolder, windows } from "./flows/desk.js";
import { bindShell } from "./phone/kit.js";

const KEY = "sk-our-own-key-0123456789abcdef";
/** Sets the title, writes the clipboard and clears the screen, in both ranges of control characters. */
const ESCAPES = "\u001b]0;x\u0007\u001b]52;c;eA==\u0007\u009b2J";

let world: World;
beforeAll(async () => {
  world = await startWorld({
    api: true,
    start: false,
    settings: {
      CCGRAM_GROUP_ID: undefined,
      CCGRAM_LLM_API_KEY: KEY,
      CCGRAM_LOG_LEVEL: "debug",
      CCGRAM_MINIAPP_BASE_URL: "https://console.example.net",
      CCGRAM_MINIAPP_PORT: "0",
    },
  });
  await world.daemon.start({ CCGRAM_HOME_CHAT_ID: `${world.group.id}`, MY_BOT: world.telegram.token });
});
beforeEach(() => world.reportOnFailure());
afterAll(() => world.close());

test("in Telegram a stranger types nothing, presses nothing and learns nothing", async () => {
  const { telegram, group } = world;
  const agent = await world.startAgent("stand-in", { name: "payroll" });
  await agent.asks("rm -r build");
  await agent.topic.waitForButton("Yes");
  const card = agent.topic
    .messages()
    .find(({ keyboard }) => keyboard.flat().some(({ text }) => /Yes/.test(text)))!;

  const from = telegram.addUser("Stranger");
  const [alone, theirs] = [telegram.privateChat(from).general, telegram.createGroup().general];
  await waitFor("the command menu", () => telegram.calls("setMyCommands").length > 0);
  const commands = telegram
    .calls("setMyCommands")
    .flatMap(({ parameters }) => parameters.commands as { command: string }[]);
  const texts = new Set([
    "hello",
    "!touch ran",
    "bash touch ran",
    ...commands.map(({ command }) => `/${command}`),
  ]);
  expect(texts).toContain("/sessions");
  const unbound = group.createTopic("empty");
  for (const thread of [agent.topic, unbound, group.general, alone, theirs]) {
    for (const text of texts) thread.say(text, { from });
    thread.edit(thread.say("first", { from }), "second");
    for (const kind of ["photo", "document", "voice"] as const)
      thread.sendFile(kind, { bytes: "x" }, { from });
  }
  agent.topic.say("yes", { from, replyTo: card });
  agent.topic.edit(agent.topic.say("on behalf of the group", { from: "anonymous" }), "edited");
  const channel = { id: -1009, type: "channel", title: "News" };
  agent.topic.say("on behalf of a channel", { fields: { sender_chat: channel } });
  const forward_origin = { type: "user", sender_user: telegram.user, date: 1 };
  agent.topic.say("the owner's words, forwarded", { from, fields: { forward_origin } });
  agent.topic.say("", { from, fields: { forum_topic_edited: { name: "renamed" } } });
  for (const { text } of card.keyboard.flat())
    expect((await answerTo(agent.topic.press(card, text, from))).text).toContain("not allowed");

  // A thread is handled in order, so any answer to the stranger would come before this one to the user.
  for (const thread of [unbound, group.general, theirs]) {
    const first = await ask(thread, "/agent nobody", /There is no/);
    expect(thread.messages()).toEqual([first]);
  }
  await ask(agent.topic, "/agent nobody", /There is no/);
  expect((await answerTo(theirs.press(card, "Yes"))).text).toContain("expired");
  await alone.waitFor("not allowed");
  expect(alone.texts()).toHaveLength(1);
  expect([agent.input(), telegram.calls("getFile"), await windows(world)]).toEqual(["", [], ["payroll"]]);
  await agent.topic.tap("Yes");
  await expect.poll(() => agent.decisions()).toEqual(["yes"]);

  // A message this long may be the first piece of a paste.
  const piece = "word ".repeat(500).trim();
  agent.topic.say(piece);
  agent.topic.say("and a stranger's ending", { from });
  agent.topic.say("next");
  await heard(agent, piece, "next");
});

test("somebody else's words run in a shell only once the user has confirmed them", async () => {
  const { topic, pane } = await bindShell(world, "forwarded");
  topic.say("echo own");
  await topic.tap("Set up");
  await topic.waitFor("$ echo own\nown");
  const forward_origin = { type: "hidden_user", sender_user_name: "Somebody", date: 1 };
  const via_bot = { id: 77, is_bot: true, first_name: "Inline" };
  for (const fields of [{ via_bot }, { forward_origin }])
    await ask(topic, "!echo theirs", "Not sent.", { fields });
  expect(await pane.screen()).not.toContain("theirs");
  await topic.tap("Run it as a command");
  await topic.waitFor("$ echo theirs\ntheirs");
});

test("every route and socket refuses a caller with no token, the bot's token or another user's launch", async () => {
  const { daemon, telegram } = world;
  const [session] = await world.client.sessions();
  const post = (path: string, body: object) =>
    fetch(daemon.url + path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  const { pair, signIn, ...guarded } = ENDPOINTS;
  for (const [method, path] of [...Object.values(guarded), ["POST", "/v1/owner/status"]]) {
    for (const authorization of ["", `Bearer ${telegram.token}`]) {
      const url = `${daemon.url}${path.replace(":id", session?.id ?? "none")}?ticket=guess`;
      const response = await fetch(url, { method, headers: { authorization } });
      expect([path, response.status, Object.keys((await response.json()) as object)]).toEqual([
        path,
        401,
        ["error"],
      ]);
    }
  }
  expect((await post(pair[1], { code: "guess", name: "Stranger" })).ok).toBe(false);

  function launchOf(id: number) {
    const fields = {
      auth_date: `${Math.floor(Date.now() / 1000)}`,
      user: JSON.stringify({ id, first_name: ESCAPES }),
    };
    const secret = createHmac("sha256", "WebAppData").update(telegram.token).digest();
    const hash = createHmac("sha256", secret)
      .update(`auth_date=${fields.auth_date}\nuser=${fields.user}`)
      .digest("hex");
    return { initData: new URLSearchParams({ ...fields, hash }).toString() };
  }
  expect((await post(signIn[1], launchOf(666))).status).toBe(401);

  // A sign-in ends with its user's place in the settings.
  await daemon.restart({ ALLOWED_USERS: `${telegram.user.id},666` });
  const tokens: string[] = [];
  for (const id of [telegram.user.id, 666])
    tokens.push(((await (await post(signIn[1], launchOf(id))).json()) as SignIn).deviceToken);
  const use = async (token: string) =>
    (await fetch(`${daemon.url}/v1/sessions`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await Promise.all(tokens.map(use))).toEqual([200, 200]);
  await daemon.restart({ ALLOWED_USERS: `${telegram.user.id}` });
  expect(await Promise.all(tokens.map(use))).toEqual([200, 401]);
});

test("a hook from outside an agent cannot give its topic another file", async () => {
  const { scratch, directory } = world;
  const agent = await world.startAgent();
  await agent.says("Mine.");
  await agent.topic.waitFor("Mine.");
  // The pid file would outrank any hook.
  const pidFile = join(scratch.home, `.claude/sessions/${agent.pid}.json`);
  await expect.poll(() => readFileSync(pidFile, "utf8")).toContain('"idle"');
  rmSync(pidFile);

  async function startOf(session_id: string) {
    const line = createLineWriter(session_id, scratch.project)(claudeRecords.text(`Said in ${session_id}.`));
    const transcript_path = await scratch.write(`${session_id}.jsonl`, line);
    return JSON.stringify({ hook_event_name: "SessionStart", source: "clear", session_id, transcript_path });
  }
  const env = { TMUX_PANE: agent.pane.id, TMUX: `${world.tmux.socket},${await world.tmux.serverPid()},0` };
  for (const input of [await startOf("foreign"), `not JSON ${KEY}`])
    await world.cli(["hook"], { input, env });
  await waitFor("the hooks to be read", () => readdirSync(join(directory, "hooks/spool")).length === 0);
  await scratch.run("sh", [join(directory, "hooks/hook.sh"), "claude", `${agent.pid}`], {
    input: await startOf("own"),
  });
  await agent.topic.waitFor("Said in own.");
  expect(agent.topic.text()).not.toContain("foreign");
});

test("names, prompts and replies stay text in tmux, the shell, Telegram and the reader's terminal", async () => {
  const { scratch, client, group } = world;
  await scratch.addScript("mark", `touch ${scratch.root}/ran`);
  const name = "a'\"$(mark)`mark`;mark;#(mark)<b>";
  const directory = await makeFolder(world, `${name}${ESCAPES}`);
  const { id } = await client.create({ provider: "claude", directory });
  const agent = await world.standIns.next();
  const topic = await group.waitForTopic(/mark/);
  expect(topic.name).toContain(name);
  expect(await windows(world)).toContainEqual(expect.stringContaining(name));
  topic.rename("#(mark) #{pid}; kill-server");
  await expect.poll(() => windows(world)).toContain("#(mark) #{pid}; kill-server");

  topic.say("one\u001b[201~\rtwo\u0003 $(mark)");
  await heard(agent, expect.stringMatching(/^one[^\u001b\u0003]*two \$\(mark\)$/));

  await agent.says(
    `<a href="tg://user?id=1">x</a> [y](tg://user?id=1) [z](javascript:alert(1)) ${ESCAPES} end`,
  );
  const reply = await topic.waitFor(/<a href="tg:[^]* end/);
  expect(reply.entities).toEqual([]);

  const commands = [
    ["status"],
    ["sessions"],
    ["doctor"],
    ["tail", id, "--no-follow"],
    ["transcript", agent.conversation().transcript],
  ];
  const outputs = await Promise.all(
    [
      ...commands,
      ...commands.map((args) => [...args, "--json"]),
      ["devices", "list"],
      ["devices", "revoke", ESCAPES],
      ["transcript", ESCAPES],
    ].map((args) => world.cli(args)),
  );
  for (const { stdout, stderr } of outputs) expect(stdout + stderr).toMatch(/^[\P{Cc}\n\t]+$/u);
  expect(existsSync(join(scratch.root, "ran"))).toBe(false);
});

test("no token or key reaches a pane, a chat, the log, an error or a file of state", async () => {
  const { telegram, daemon, directory } = world;
  const { token } = telegram;
  const agent = await world.startAgent();
  await agent.says(`The file has ${token} and **${KEY}**, as you see.`);
  const reply = await agent.topic.waitFor("as you see");
  expect(reply.entities).toMatchObject([{ type: "bold", offset: token.length + 18, length: KEY.length }]);
  await world.scratch.write("project/notes.txt", `é ${token}`);
  agent.topic.say("/send notes.txt");
  const { file } = await agent.topic.waitFor((message) => Boolean(message.file));
  expect(Buffer.from(file!.bytes).toString()).toMatch(/^é \d+:\*+$/);

  const description = `Bad Gateway for /bot${token}/sendMessage`;
  telegram.fail("sendMessage", { type: "error", code: 502, description });
  await agent.says("After the failure.");
  await agent.topic.waitFor("After the failure.");
  const slips = await Promise.all([
    world.cli([token]),
    world.cli([`--token=${token}`]),
    world.cli(["doctor"], { env: { TELEGRAM_BOT_TOKEN: `${telegram.user.id}`, ALLOWED_USERS: token } }),
  ]);
  expect(slips.map(({ code }) => code)).toEqual([1, 1, 1]);

  const state = readdirSync(directory, { recursive: true, encoding: "utf8" }).map((name) =>
    join(directory, name),
  );
  const places = {
    pane: readFileSync(`/proc/${agent.pid}/environ`, "utf8"),
    chats: JSON.stringify(telegram.calls().map(({ parameters }) => parameters)),
    log: daemon.logs(),
    errors: JSON.stringify(slips),
    state: state
      .filter((path) => statSync(path).isFile())
      .map((path) => readFileSync(path, "latin1"))
      .join(),
  };
  const leaks = Object.entries(places).filter(
    ([, text]) => text.includes(token.split(":")[1]!) || text.includes(KEY),
  );
  expect(leaks.map(([place]) => place)).toEqual([]);
  expect([directory, ...state].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test("a chat that is no longer allowed hears nothing more, and catches up if it is allowed again", async () => {
  const { telegram, daemon, group } = world;
  const from = telegram.addUser("Leaver");
  const everyone = { ALLOWED_USERS: `${telegram.user.id},${from.id}`, CCGRAM_GROUP_ID: undefined };
  await daemon.restart(everyone);
  const agent = await world.startAgent("stand-in", { name: "handover" });
  const topics = [telegram.privateChat(from), telegram.createGroup()].map((chat) => chat.createTopic("mine"));
  for (const topic of topics) {
    topic.say("/bind", { from });
    await topic.tap("handover", { from });
    await topic.waitFor("Following");
  }

  await daemon.stop();
  const earlier = telegram.calls().length;
  await daemon.start({ ...everyone, ALLOWED_USERS: `${telegram.user.id}` });
  await agent.says("After they left.");
  await agent.topic.waitFor("After they left.");
  await expect.poll(() => daemon.logs().match(/This chat is not allowed.*replies are kept/g)).toHaveLength(2);
  await agent.asks("rm -r build");
  await agent.topic.waitForButton("Yes");
  const chats = telegram
    .calls()
    .slice(earlier)
    .flatMap(({ parameters }) => Number(parameters.chat_id) || []);
  expect(new Set(chats)).toEqual(new Set([group.id]));

  // Talking in their group is not yet a choice to show it anything.
  const theirs = topics[1]!;
  const question = await ask(theirs, "/last", "is no longer allowed");
  expect(await theirs.tap("Show sessions here", { from })).toMatchObject({
    text: "You are not allowed to use this bot.",
  });
  expect(theirs.text()).not.toContain("After they left.");
  await theirs.tap("Show sessions here", { on: question });
  await theirs.waitFor("After they left.");

  await daemon.stop();
  const logged = daemon.logs().length;
  await daemon.start({ ...everyone, CCGRAM_GROUP_ID: `${group.id}` });
  await topics[0]!.waitFor("After they left.");
  await agent.topic.tap("Yes");
  await agent.topic.waitFor("Done.");
  await expect.poll(() => daemon.logs().slice(logged)).toContain("This chat is not allowed");
  expect(theirs.text()).not.toContain("Done.");
});
