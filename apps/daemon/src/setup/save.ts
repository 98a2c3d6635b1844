import { join } from "node:path";
import { withDevices } from "@ccgram/api-adapter/server";
import { ok, showFinding, warn } from "../doctor/finding.js";
import { writePrivateFile } from "../private-file.js";
import { readText, withValues } from "../settings/env-file.js";
import { CONSOLE_PORT, type SettingName } from "../settings/schema.js";
import type { Configuration } from "../settings/load.js";
import { COMMAND_LINE } from "../settings/sources.js";

interface Learned {
  token: string;
  userIds: number[];
  chatId: number;
}

/** A first token turns the console off, which would lock out the devices that use it. */
function wouldLoseConsole({ directory, origins }: Configuration, file: string): boolean {
  if (origins.TELEGRAM_BOT_TOKEN === file || origins.CCGRAM_API_PORT || origins.CCGRAM_MINIAPP_BASE_URL)
    return false;
  return withDevices(directory, (devices) => devices.list().length > 0);
}

export function saveSettings(configuration: Configuration, { token, userIds, chatId }: Learned): void {
  const { directory, settings, origins, given } = configuration;
  const file = join(directory, ".env");
  // A group id shuts out every other group, which someone who already uses several would not expect.
  const isOnlyGroup = chatId < 0 && (origins.CCGRAM_GROUP_ID !== undefined || !settings.ALLOWED_USERS);
  const values: Partial<Record<SettingName, string>> = {
    TELEGRAM_BOT_TOKEN: token,
    ALLOWED_USERS: userIds.join(","),
    ...(origins.CCGRAM_GROUP_ID && { CCGRAM_GROUP_ID: "" }),
    [isOnlyGroup ? "CCGRAM_GROUP_ID" : "CCGRAM_HOME_CHAT_ID"]: String(chatId),
    ...(wouldLoseConsole(configuration, file) && { CCGRAM_API_PORT: String(CONSOLE_PORT) }),
    // The token means nothing to another server.
    ...(given.CCGRAM_TELEGRAM_API_URL && { CCGRAM_TELEGRAM_API_URL: given.CCGRAM_TELEGRAM_API_URL }),
  };
  const changed = (Object.keys(values) as SettingName[]).filter((name) => values[name] !== given[name]);
  const toWrite = Object.entries(values).filter(
    ([name]) => origins[name] !== file || changed.includes(name as SettingName),
  );
  writePrivateFile(file, withValues(readText(file) ?? "", Object.fromEntries(toWrite)));
  showFinding(ok("settings", `Saved in ${file}.`));

  for (const name of changed) {
    const origin = origins[name];
    if (!origin || origin === file || origin === COMMAND_LINE) continue;
    showFinding(warn("settings", `${name} is also set in ${origin}, which wins.`, "Remove it there."));
  }
}
