import { randomBytes } from "node:crypto";
import type { Device, Pairing, SignIn } from "@ccgram/protocol";
import { and, eq, gt, isNotNull, isNull, lte, notInArray, or, sql } from "drizzle-orm";
import { ulid } from "ulid";
import type { SignedIn } from "./options.js";
import { digestOf, newSecret } from "./secrets.js";
import { openApiStore } from "./store.js";
import { devices, installation, pairingCodes } from "./schema.js";

/** Only digests of codes and tokens are stored. Changes take effect on a running server. */
export interface Devices {
  readonly fingerprint: string;
  /** A single-use code. `origin` is accepted while the code, or the device that it pairs, lives. */
  createCode(options?: { origin?: string; lifetimeMs?: number }): string;
  /** Null for a code that is unknown, used or expired. */
  pair(code: string, name: string): Pairing | null;
  /** Null if this launch was revoked. */
  signIn(user: SignedIn): SignIn | null;
  /** The device that a token belongs to, if it is still good. */
  identify(token: string): string | null;
  /** Oldest first. */
  list(): Device[];
  /** False for an unknown id. */
  revoke(deviceId: string): boolean;
  /** Revokes the sign-ins of all other users. */
  keepSignIns(userIds: readonly number[]): void;
  origins(): string[];
  close(): void;
}

const CODE_LIFETIME_MS = 120_000;
const SIGN_IN_LIFETIME_MS = 12 * 3_600_000;

/** The address that pairs a browser. A fragment is never sent to a server, so no log holds the code. */
export function pairingLink(origin: string, code: string): string {
  return `${origin}/#pair=${code}`;
}

/** Opens the devices for one piece of synchronous work. */
export function withDevices<Result>(directory: string, work: (devices: Devices) => Result): Result {
  const opened = openDevices(directory);
  try {
    return work(opened);
  } finally {
    opened.close();
  }
}

export function openDevices(directory: string): Devices {
  const store = openApiStore(directory);
  store
    .insert(installation)
    .values({ id: 1, fingerprint: randomBytes(32).toString("hex") })
    .onConflictDoNothing()
    .run();
  const { fingerprint } = store.select().from(installation).get()!;

  const now = sql.placeholder("now");
  const active = and(isNotNull(devices.tokenHash), or(isNull(devices.expiresMs), gt(devices.expiresMs, now)));
  const activeDevices = store
    .select()
    .from(devices)
    .where(active)
    .orderBy(sql`rowid`)
    .prepare();
  const liveCodes = store.select().from(pairingCodes).where(gt(pairingCodes.expiresMs, now)).prepare();
  const byToken = store
    .select({ id: devices.id })
    .from(devices)
    .where(and(eq(devices.tokenHash, sql.placeholder("hash")), active))
    .prepare();

  function pair(code: string, name: string): Pairing | null {
    const offer = store
      .delete(pairingCodes)
      .where(and(eq(pairingCodes.hash, digestOf(code)), gt(pairingCodes.expiresMs, Date.now())))
      .returning()
      .get();
    if (!offer) return null;
    const [id, deviceToken] = [`d_${ulid()}`, newSecret()];
    store
      .insert(devices)
      .values({ id, name, tokenHash: digestOf(deviceToken), origin: offer.origin, createdMs: Date.now() })
      .run();
    return { deviceId: id, deviceToken, fingerprint };
  }

  return {
    fingerprint,
    createCode({ origin, lifetimeMs = CODE_LIFETIME_MS } = {}) {
      const code = newSecret();
      store.delete(pairingCodes).where(lte(pairingCodes.expiresMs, Date.now())).run();
      store
        .insert(pairingCodes)
        .values({ hash: digestOf(code), origin, expiresMs: Date.now() + lifetimeMs })
        .run();
      return code;
    },
    pair: (code, name) => store.transaction(() => pair(code, name), { behavior: "immediate" }),
    signIn({ userId, name, launchId }) {
      const [createdMs, deviceToken] = [Date.now(), newSecret()];
      const tokenHash = digestOf(deviceToken);
      store.delete(devices).where(lte(devices.expiresMs, createdMs)).run();
      const [device] = store
        .insert(devices)
        .values({
          id: `d_${ulid()}`,
          name,
          userId,
          tokenHash,
          launchHash: digestOf(launchId),
          createdMs,
          expiresMs: createdMs + SIGN_IN_LIFETIME_MS,
        })
        .onConflictDoUpdate({
          target: devices.launchHash,
          set: { tokenHash },
          setWhere: isNotNull(devices.tokenHash),
        })
        .returning()
        .all();
      if (!device?.expiresMs) return null;
      return {
        deviceId: device.id,
        deviceToken,
        fingerprint,
        expiresAt: new Date(device.expiresMs).toISOString(),
      };
    },
    identify: (token) => byToken.get({ hash: digestOf(token), now: Date.now() })?.id ?? null,
    list: () =>
      activeDevices.all({ now: Date.now() }).map(({ id, name, createdMs, expiresMs }) => ({
        id,
        name,
        createdAt: createdMs / 1000,
        expiresAt: expiresMs === null ? null : new Date(expiresMs).toISOString(),
      })),
    revoke(deviceId) {
      const device = and(eq(devices.id, deviceId), isNotNull(devices.tokenHash));
      const deleted = store
        .delete(devices)
        .where(and(device, isNull(devices.launchHash)))
        .run();
      return (
        deleted.changes > 0 || store.update(devices).set({ tokenHash: null }).where(device).run().changes > 0
      );
    },
    keepSignIns(userIds) {
      const others = and(isNotNull(devices.userId), notInArray(devices.userId, [...userIds]));
      store.update(devices).set({ tokenHash: null }).where(others).run();
    },
    origins() {
      const at = { now: Date.now() };
      return [...activeDevices.all(at), ...liveCodes.all(at)].flatMap(({ origin }) => origin ?? []);
    },
    close: () => void store.$client.close(),
  };
}
