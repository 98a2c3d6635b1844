import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { startAssistStandIn } from "@ccgram/assist-stand-in";
import { startWorld } from "@ccgram/world";
import { expect, test } from "vitest";
import { assistSettings } from "../phone/kit.js";

/** A SOCKS 5 proxy without passwords that reaches loopback alone, and notes each port that it is asked for. */
async function startSocks() {
  const ports = new Set<number>();
  async function relay(client: Socket) {
    await once(client, "data");
    client.write(Buffer.from([5, 0]));
    const [request] = (await once(client, "data")) as [Buffer];
    const port = request.readUInt16BE(request.length - 2);
    ports.add(port);
    const target = connect(port, "127.0.0.1").on("error", () => client.destroy());
    client.on("close", () => target.destroy()).write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    client.pipe(target).pipe(client);
  }
  const server = createServer((client) => void relay(client.on("error", () => {})).catch(() => {}));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `socks5h://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, ports, [Symbol.dispose]: () => void server.close() };
}

test("the built daemon reaches Telegram and a speech service through a SOCKS proxy", async ({
  onTestFinished,
}) => {
  using proxy = await startSocks();
  const service = await startAssistStandIn();
  onTestFinished(() => service.close());
  await using world = await startWorld({
    settings: { ...assistSettings(service, "WHISPER"), ALL_PROXY: proxy.url },
  });
  const { topic } = await world.startAgent();
  service.next("transcription", { text: "Run the tests" });
  topic.sendFile("voice", { bytes: "OggS sound" });
  await topic.waitFor("🎤 Run the tests");
  expect(proxy.ports).toEqual(
    new Set([world.telegram.url, service.baseUrl].map((url) => Number(new URL(url).port))),
  );
});
