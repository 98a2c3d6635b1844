import { join } from "node:path";
import { pairingLink, withDevices } from "@ccgram/api-adapter/server";
import { PROTOCOL, type PairingOffer } from "@ccgram/protocol";
import { renderUnicodeCompact } from "uqr";
import * as z from "zod";
import { CONSOLE_PORT } from "../settings/schema.js";
import { connectToDaemon, findDaemon } from "./daemon-client.js";

const isLoopback = (url: URL): boolean => ["127.0.0.1", "localhost", "[::1]"].includes(url.hostname);

function checkedOrigin(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (!url || !(url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url)))) {
    throw new Error("--url must start with https:// (plain http:// works for loopback only).");
  }
  if (url.href !== `${url.origin}/`) {
    throw new Error(
      "--url must be an origin, such as https://mac.example.net: no user name, path, query or fragment.",
    );
  }
  return url;
}

async function originFor(directory: string, given: string | undefined): Promise<URL> {
  const tunnel = given === undefined ? null : checkedOrigin(given);
  // An offer for a tunnel can be made before the daemon runs.
  const daemon = await (tunnel ? findDaemon(directory) : connectToDaemon(directory));
  const urls = daemon && z.array(z.string()).parse(await daemon.owner("urls"));
  if (tunnel && urls?.length !== 0) return tunnel;
  const local = urls?.find((url) => isLoopback(new URL(url)));
  if (local) return checkedOrigin(local);
  throw new Error(
    `The daemon has no web address. Add CCGRAM_API_PORT=${CONSOLE_PORT} to ${join(directory, ".env")} and restart it.`,
  );
}

/** The first line is the offer that every `ccgram/1` app reads. */
export async function offerPairing(
  directory: string,
  options: { url?: string; json?: boolean },
): Promise<string> {
  const url = await originFor(directory, options.url);
  const offer = withDevices(directory, (devices): PairingOffer => ({
    protocol: PROTOCOL,
    url: url.origin,
    code: devices.createCode({ origin: url.origin }),
    fingerprint: devices.fingerprint,
  }));
  const line = JSON.stringify(offer);
  if (options.json) return line;
  const link = pairingLink(url.origin, offer.code);
  // A phone cannot reach loopback, so there is nothing to scan.
  const choices = isLoopback(url)
    ? [
        "",
        "Open this link in a browser on this computer:",
        link,
        "For a phone, give your tunnel's address with --url.",
      ]
    : [
        renderUnicodeCompact(line),
        "Scan the code above with a ccgram/1 app, or the one below with a phone's camera.",
        renderUnicodeCompact(link),
        link,
      ];
  return [line, ...choices, "It pairs one device, within 2 minutes."].join("\n");
}
