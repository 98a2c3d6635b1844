import { createScratch, installStandIn, waitFor, type StandIn, type StandIns } from "@ccgram/agent-lab";
import { openCore } from "@ccgram/embedded-core";
import type { ActionIntent, Session } from "@ccgram/protocol";
import { startWorld } from "@ccgram/world";
import { PHONE, startBrowser } from "@ccgram/world/browser";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median, timeUntil } from "../measure/uses.js";
import type { Figure, Scenario } from "../scenario.js";

/** Claude Code takes no key in a dialog's first moments, and no person answers that quickly. */
const READING_MS = 500;

/** Gets ready, and gives the user's last move, which is what is timed. */
type Move<Args extends unknown[] = []> = (...args: Args) => Promise<() => unknown>;

/** One way for a user to act on `agent`. */
interface Door {
  name: string;
  agent: StandIn;
  standIns: StandIns;
  session(): Promise<Session | undefined>;
  send: Move<[text: string]>;
  approve: Move<[command: string]>;
  start?: Move;
}

async function measure({ name, agent, standIns, ...door }: Door): Promise<Figure[]> {
  const rests = (): Promise<unknown> =>
    waitFor("the agent to rest", async () => (await door.session())?.status.state === "idle");
  const figures: Figure[] = [];
  for (const length of [30, 50_000]) {
    const text = "Some more words. ".repeat(length).slice(0, length - 1) + ".";
    const use = async (): Promise<number> => {
      await rests();
      const earlier = agent.log("enter").length;
      return timeUntil(await door.send(text), () => agent.log("enter")[earlier]);
    };
    figures.push(
      await median(`${name}: a prompt of ${length.toLocaleString("en")} characters to Enter`, use),
    );
  }
  figures.push(
    await median(`${name}: an approval to the agent`, async (index) => {
      await rests();
      await agent.asks(`make part-${index}`);
      const approving = await door.approve(`make part-${index}`);
      await sleep(READING_MS);
      return timeUntil(approving, () => agent.log("decision")[index]);
    }),
  );
  const { start } = door;
  if (!start) return figures;
  const starting = async (): Promise<number> => {
    const known = new Set(standIns.all().map(({ pid }) => pid));
    return timeUntil(
      await start(),
      () =>
        standIns
          .all()
          .find(({ pid }) => !known.has(pid))
          ?.log("start")[0],
    );
  };
  return [...figures, await median(`${name}: a new session to its agent running`, starting)];
}

/** The moves of a program, through the API or the library. */
function programmed(
  session: Door["session"],
  act: (session: Session, intent: ActionIntent) => unknown,
): Pick<Door, "session" | "send" | "approve"> {
  return {
    session,
    async send(text) {
      const seen = await waitFor("the session", session);
      return () => act(seen, { kind: "message.send", data: { text } });
    },
    async approve() {
      const { id } = await waitFor("the request", async () => (await session())?.openRequests[0]);
      const seen = await waitFor("the session", session);
      return () => act(seen, { kind: "request.respond", data: { requestId: id, answer: "Yes" } });
    },
  };
}

async function throughTelegram(): Promise<Figure[]> {
  await using world = await startWorld();
  const agent = await world.startAgent();
  const { topic } = agent;
  return await measure({
    name: "Telegram",
    agent,
    standIns: world.standIns,
    session: async () => (await world.client.sessions())[0],
    send: async (text) => () => topic.paste(text),
    async approve(command) {
      const card = await topic.waitFor(({ text, keyboard }) => text.includes(command) && keyboard.length > 0);
      return () => topic.press(card, "Yes");
    },
    async start() {
      const fresh = world.group.createTopic("new");
      return () => fresh.say(`claude ${world.scratch.project}`);
    },
  });
}

const NO_TELEGRAM = { api: true, settings: { TELEGRAM_BOT_TOKEN: undefined } };

async function throughApi(): Promise<Figure[]> {
  await using world = await startWorld(NO_TELEGRAM);
  const { client, standIns, scratch } = world;
  return await measure({
    name: "API",
    agent: await standIns.launch(),
    standIns,
    ...programmed(
      async () => (await client.sessions())[0],
      (session, intent) => client.act(session, intent),
    ),
    start: async () => () => client.create({ directory: scratch.project, provider: "claude" }),
  });
}

async function throughConsole(): Promise<Figure[]> {
  await using world = await startWorld(NO_TELEGRAM);
  const agent = await world.standIns.launch();
  const session = async (): Promise<Session | undefined> => (await world.client.sessions())[0];
  const page = await (await startBrowser(world)).pair(PHONE);
  await page.goto(`${world.daemon.url}/?session=${(await waitFor("the session", session)).id}`);
  const pressing = async (name: string): ReturnType<Move> => {
    const button = page.getByRole("button", { name, exact: true });
    // The driver's own checks before a click would be most of the time.
    await button.click({ trial: true });
    const element = await button.elementHandle();
    return () => element?.dispatchEvent("click");
  };
  return await measure({
    name: "Console",
    agent,
    standIns: world.standIns,
    session,
    send: (text) =>
      page
        .getByRole("textbox", { name: "Message" })
        .fill(text)
        .then(() => pressing("Send")),
    approve: () => pressing("Yes"),
  });
}

async function throughLibrary(): Promise<Figure[]> {
  await using scratch = await createScratch();
  const standIns = await installStandIn(scratch);
  const agent = await standIns.launch();
  const core = await openCore(scratch, join(scratch.home, "state"));
  scratch.defer(() => core.close());
  return await measure({
    name: "Library",
    agent,
    standIns,
    ...programmed(
      async () => (await core.list())[0],
      ({ id, bindingVersion }, intent) => core.act(id, { ...intent, id: randomUUID(), bindingVersion }),
    ),
    start: async () => () => core.create({ directory: scratch.project, provider: "claude" }),
  });
}

/** Prompting, approving and starting, through each interface. Medians of five. */
export const actions: Scenario = async () => [
  ...(await throughTelegram()),
  ...(await throughApi()),
  ...(await throughConsole()),
  ...(await throughLibrary()),
];
