import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { join } from "node:path";
import { createClient, followSessions } from "@ccgram/client";
import { createNodeClient } from "@ccgram/client/node";
import {
  History,
  PairingOffer,
  ServerFrame,
  Session,
  type DurableFrame,
  type Message,
} from "@ccgram/protocol";
import { startWorld } from "@ccgram/world";
import { expect, onTestFinished, test } from "vitest";

/** A tunnel to the daemon that can lose its connections, as a phone's network does. */
async function startTunnel(target: string) {
  const sockets = new Set<Socket>();
  let up = true;
  const server = createServer((near) => {
    if (!up) return void near.destroy();
    const far = connect(Number(new URL(target).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const tunnel = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut() {
      up = false;
      for (const socket of sockets) socket.destroy();
    },
    mend: () => void (up = true),
  };
  onTestFinished(() => {
    tunnel.cut();
    server.close();
  });
  return tunnel;
}

const textOf = (messages: readonly Message[]) =>
  messages
    .flatMap(({ parts }) => parts.flatMap((part) => (part.type === "text" ? [part.text] : [])))
    .join("\n");

test("a phone pairs, sends, approves, loses its connection mid-turn and catches up, with the real Claude Code", async () => {
  await using world = await startWorld({ agents: ["claude"], api: true });
  const { lab, client: owner } = world;
  const { topic } = await world.startAgent("claude", { name: "checkout" });
  const tunnel = await startTunnel(world.daemon.url);

  const offer = PairingOffer.parse(
    JSON.parse((await world.cli(["pair", "--url", tunnel.url, "--json"])).stdout),
  );
  const pairing = await createClient({ url: offer.url }).pair(offer.code, "Phone");
  expect(pairing.fingerprint).toBe(offer.fingerprint);
  const phone = createNodeClient({ url: offer.url, token: pairing.deviceToken });
  const { id } = Session.parse((await phone.sessions())[0]);

  const events: DurableFrame[] = [];
  const live = followSessions(phone, { onEvent: (event) => events.push(event) });
  onTestFinished(() => live.close());
  const conversation = live.conversation(id, { onChange() {} });
  const session = () => live.sessions[0]!;
  const isReady = () =>
    expect.poll(session).toMatchObject({ hold: null, status: { state: expect.stringMatching(/idle|done/) } });

  await isReady();
  const { id: upload } = await phone.upload(new Blob(["notes"]), "notes.txt");
  const greeting = `Hello ${await lab.play("[[say:Hello, phone.]]")}`;
  const sent = await phone.act(session(), {
    kind: "message.send",
    data: { text: greeting, files: [{ id: upload }] },
  });
  expect(sent.outcome).toBe("sent");
  await expect.poll(() => textOf(conversation.messages)).toContain("Hello, phone.");
  await expect.poll(() => conversation.messages[0]?.actionId).toBe(sent.actionId);
  expect(await lab.prompts()).toEqual([
    `${greeting}\n\nAttached files:\n${join(world.directory, "api-uploads", upload)}.txt`,
  ]);

  await isReady();
  // The command runs until the test lets it end, so the connection is lost mid-turn.
  await world.scratch.write(
    "project/gate.sh",
    "until [ -e open ]; do sleep 0.05; done; echo ran >> ran.txt\n",
  );
  const work = `Work ${await lab.play("[[say:On it.]] [[shell:sh gate.sh]] [[say:All done while you were away.]]")}`;
  await phone.act(session(), { kind: "message.send", data: { text: work } });
  await expect.poll(() => session().openRequests).toMatchObject([{ kind: "permission" }]);
  const request = session().openRequests[0]!;
  const allow = request.options.find(({ kind }) => kind === "allow_once")!;
  const cardButtons = () => topic.buttons().filter((label) => label.includes(allow.label));
  await expect.poll(cardButtons).not.toEqual([]);

  const answer = { kind: "request.respond", data: { requestId: request.id, optionId: allow.id } } as const;
  expect((await phone.act(session(), answer)).outcome).toBe("sent");
  await expect(phone.act(session(), answer)).rejects.toMatchObject({ code: "request_closed" });
  await expect.poll(cardButtons).toEqual([]);

  tunnel.cut();
  await expect.poll(() => live.connection).toBe("offline");
  await world.scratch.write("project/open", "");
  await topic.waitFor("All done while you were away.");
  expect(textOf(conversation.messages)).not.toContain("All done");
  tunnel.mend();
  live.reconnect();
  await expect.poll(() => textOf(conversation.messages)).toContain("All done while you were away.");
  await isReady();

  // No number is missing or repeated, so it resumed and did not reload.
  expect(events.map(({ seq }) => seq - events[0]!.seq)).toEqual(events.map((_, index) => index));
  for (const event of events) expect(ServerFrame.parse(event)).toEqual(event);
  expect(events).toContainEqual(
    expect.objectContaining({ data: { requestId: request.id, reason: "answered" } }),
  );
  expect(await readFile(join(world.scratch.project, "ran.txt"), "utf8")).toBe("ran\n");
  await expect.poll(() => conversation.messages.filter(({ actionId }) => actionId)).toHaveLength(2);
  const whole = History.parse(await owner.history(id));
  await expect.poll(() => conversation.messages).toEqual(whole.messages);

  const paged = live.conversation(id, { onChange() {}, pageSize: 2 });
  await expect.poll(() => paged.messages).toEqual(whole.messages.slice(-2));
  while (paged.hasOlder) await paged.loadOlder();
  expect(paged.messages).toEqual(whole.messages);

  const script = `Look ${await lab.play("[[say:Reading it.]] [[read]] [[say:It says hello.]]")}`;
  const waited = await world.cli(["send", "checkout", script, "--wait"]);
  expect(waited).toMatchObject({ code: 0, stdout: "Reading it.\nIt says hello.\n" });

  await isReady();
  await phone.act(session(), { kind: "message.send", data: { text: "/clear" } });
  await expect.poll(() => textOf(conversation.messages)).not.toContain("Hello, phone.");

  expect(await world.cli(["devices", "revoke", pairing.deviceId])).toMatchObject({ code: 0, stdout: "" });
  await expect.poll(() => live.connection).toBe("unauthorized");
});
