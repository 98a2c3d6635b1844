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

/** Node's own `fetch`, which the model services use, reads no proxy variable. */
export async function proxyFetch({ HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY }: Settings): Promise<void> {
  if (!HTTPS_PROXY && !HTTP_PROXY && !ALL_PROXY) return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import("undici");
  // It always lets a SOCKS proxy resolve names, and does not know that scheme's name.
  const [httpsProxy, httpProxy] = [HTTPS_PROXY, HTTP_PROXY].map((proxy) =>
    (proxy ?? ALL_PROXY)?.replace(/^socks5h:/, "socks5:"),
  );
  setGlobalDispatcher(new EnvHttpProxyAgent({ httpsProxy, httpProxy, noProxy: NO_PROXY }));
}
