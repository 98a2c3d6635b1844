import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { createBotApi } from "@ccgram/telegram-adapter/setup";
import { expect, onTestFinished, test } from "vitest";
import { connectionOf } from "./connection.js";
import { assistOf } from "./run/assist.js";
import { Settings } from "./settings/schema.js";

/** A proxy that notes how each connection opens and refuses it. It stands in for the target too. */
async function startProxy() {
  const openings: string[] = [];
  const server = createServer((socket) =>
    socket
      .on("error", () => {})
      .once("data", (bytes) => {
        openings.push(bytes[0] === 5 ? "SOCKS5" : (bytes.toString().split(" HTTP/")[0] ?? ""));
        socket.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
      }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, openings };
}

test.each([
  ["HTTPS_PROXY", "", (host: string) => `CONNECT ${host}`],
  ["ALL_PROXY", "socks5h://", () => "SOCKS5"],
])("Telegram and the model services go through %s", async (name, scheme, opening) => {
  const { host, openings } = await startProxy();
  const settings = Settings.parse({
    [name]: scheme + host,
    CCGRAM_TELEGRAM_API_URL: `https://${host}`,
    CCGRAM_LLM_PROVIDER: "ollama",
    CCGRAM_LLM_BASE_URL: `https://${host}`,
  });
  await expect(createBotApi(await connectionOf("1:a", settings)).call("getMe", {})).rejects.toThrow("getMe");
  expect(openings.splice(0)).toEqual([opening(host)]);

  const assist = await assistOf(settings);
  await expect(
    assist?.suggestCommand?.({ wish: "", shell: "sh", cwd: "/", recentOutput: "" }),
  ).rejects.toThrow("suggestion");
  expect(new Set(openings)).toEqual(new Set([opening(host)]));
});
