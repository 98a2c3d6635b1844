import type { Agent } from "node:http";
import { getProxyForUrl } from "proxy-from-env";
import type { Settings } from "./settings/schema.js";

function proxyFor(url: string, { HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY }: Settings): string {
  // The library reads only `process.env`, where what our files set must not stay.
  const real = process.env;
  process.env = { HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY };
  try {
    return getProxyForUrl(url);
  } finally {
    process.env = real;
  }
}

/** Undefined when `url` is reached directly. */
export async function proxyAgent(url: string, settings: Settings): Promise<Agent | undefined> {
  const proxy = proxyFor(url, settings);
  if (!proxy) return undefined;
  const options = { keepAlive: true };
  if (proxy.startsWith("socks"))
    return new (await import("socks-proxy-agent")).SocksProxyAgent(proxy, options);
  return url.startsWith("https:")
    ? new (await import("https-proxy-agent")).HttpsProxyAgent(proxy, options)
    : new (await import("http-proxy-agent")).HttpProxyAgent(proxy, options);
}
