import { join } from "node:path";
import { serveApi, type ApiServer, type ServeOptions } from "@ccgram/api-adapter/server";
import { codeOf } from "@ccgram/session-core/ports";
import { packageRoot, version } from "../installation.js";
import type { Configuration } from "../settings/load.js";
import { CONSOLE_PORT, type Settings } from "../settings/schema.js";

function addresses(settings: Settings): { host: string; port: number }[] {
  const port = settings.CCGRAM_API_PORT ?? (settings.TELEGRAM_BOT_TOKEN ? undefined : CONSOLE_PORT);
  const miniApp = { host: settings.CCGRAM_MINIAPP_HOST, port: settings.CCGRAM_MINIAPP_PORT };
  return [
    ...(port === undefined ? [] : [{ host: "127.0.0.1", port }]),
    ...(settings.CCGRAM_MINIAPP_BASE_URL ? [miniApp] : []),
  ];
}

function miniAppSignIn(settings: Settings): ServeOptions["signIn"] {
  const { TELEGRAM_BOT_TOKEN: token, ALLOWED_USERS: users = [] } = settings;
  if (!token || !settings.CCGRAM_MINIAPP_BASE_URL) return undefined;
  return async (initData) => (await import("./telegram.js")).signInOf(token, users)(initData);
}

/** The local socket always, and the web console where the settings ask for it. */
export function startApi(
  { settings, directory }: Configuration,
  parts: Pick<ServeOptions, "sessions" | "logger" | "ownerRoutes">,
): Promise<ApiServer> {
  return serveApi({
    ...parts,
    directory,
    version: version(),
    listen: addresses(settings),
    hosts: settings.CCGRAM_API_HOSTS,
    origins: settings.CCGRAM_API_ORIGINS,
    publicUrl: settings.CCGRAM_MINIAPP_BASE_URL,
    webRoot: join(packageRoot(), "dist/web"),
    signIn: miniAppSignIn(settings),
    allowedUsers: settings.ALLOWED_USERS ?? [],
  }).catch((cause: Error) => {
    if (codeOf(cause.cause) !== "EADDRINUSE") throw cause;
    throw new Error(`${cause.message} Choose another with CCGRAM_API_PORT or CCGRAM_MINIAPP_PORT.`, {
      cause,
    });
  });
}
