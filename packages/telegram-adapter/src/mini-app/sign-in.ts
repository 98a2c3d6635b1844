import { createHmac, timingSafeEqual } from "node:crypto";
import * as z from "zod";

export interface MiniAppSignInOptions {
  /** The bot's token. */
  token: string;
  /** Asked at each sign-in, since a user can be allowed while the daemon runs. */
  isAllowed(this: void, userId: number): boolean;
}

/** Telegram makes new `initData` each time the app is opened. */
const MAX_AGE_SECONDS = 3600;
const MAX_CLOCK_LEAD_SECONDS = 300;

const User = z.object({ id: z.int(), first_name: z.string().optional() });

/** Checks that a Mini App's `initData` is signed for this bot, is fresh and names an allowed user. */
export function createMiniAppSignIn({
  token,
  isAllowed,
}: MiniAppSignInOptions): (initData: string) => { userId: number; name: string; launchId: string } | null {
  const secret = createHmac("sha256", "WebAppData").update(token).digest();
  return (initData) => {
    const fields = new URLSearchParams(initData);
    const given = Buffer.from(fields.get("hash") ?? "");
    fields.delete("hash");
    fields.sort();
    const signed = [...fields].map(([key, value]) => `${key}=${value}`).join("\n");
    const hash = createHmac("sha256", secret).update(signed).digest("hex");
    if (given.length !== hash.length || !timingSafeEqual(given, Buffer.from(hash))) return null;

    const age = Date.now() / 1000 - Number(fields.get("auth_date"));
    if (!(age <= MAX_AGE_SECONDS && age >= -MAX_CLOCK_LEAD_SECONDS)) return null;
    const user = User.safeParse(JSON.parse(fields.get("user") ?? "null")).data;
    if (!user || !isAllowed(user.id)) return null;
    return { userId: user.id, name: `Telegram Mini App (${user.first_name ?? user.id})`, launchId: hash };
  };
}
