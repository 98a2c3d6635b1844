import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const installation = sqliteTable("installation", {
  id: integer().primaryKey(),
  fingerprint: text().notNull(),
});

export const pairingCodes = sqliteTable("pairing_codes", {
  hash: text().primaryKey(),
  origin: text(),
  expiresMs: integer("expires_ms").notNull(),
});

export const devices = sqliteTable("devices", {
  id: text().primaryKey(),
  name: text().notNull(),
  /** Null for a revoked Mini App sign-in, whose row stays until it expires. */
  tokenHash: text("token_hash").unique(),
  launchHash: text("launch_hash").unique(),
  userId: integer("user_id"),
  origin: text(),
  createdMs: integer("created_ms").notNull(),
  expiresMs: integer("expires_ms"),
});

export const uploads = sqliteTable("uploads", {
  id: text().primaryKey(),
  file: text().notNull(),
  mime: text().notNull(),
  createdMs: integer("created_ms").notNull(),
});
