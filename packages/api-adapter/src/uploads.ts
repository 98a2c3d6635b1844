import { mkdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ProtocolError, type Upload } from "@ccgram/protocol";
import { and, eq, gt, lte } from "drizzle-orm";
import { ulid } from "ulid";
import { openApiStore } from "./store.js";
import { uploads } from "./schema.js";

export interface Uploads {
  save(content: AsyncIterable<Uint8Array>, name: string, mime: string): Promise<Upload>;
  find(id: string): { path: string; mime: string } | null;
  removeExpired(): Promise<void>;
  close(): void;
}

const KEPT_MS = 30 * 86_400_000;

export function openUploads(directory: string): Uploads {
  const store = openApiStore(directory);
  // Not `uploads/`, which belongs to the original ccgram.
  const folder = resolve(directory, "api-uploads");

  async function remove(id: string, file: string): Promise<void> {
    await rm(join(folder, file), { force: true });
    store.delete(uploads).where(eq(uploads.id, id)).run();
  }

  return {
    async save(content, name, mime) {
      const id = `u_${ulid()}`;
      // Agents tell an image or a PDF by its extension. No other part of the name reaches the disk.
      const file = id + (/\.[a-z0-9]{1,10}$/i.exec(name)?.[0].toLowerCase() ?? "");
      let size = 0;
      async function* counted(): AsyncIterable<Uint8Array> {
        for await (const chunk of content) {
          size += chunk.length;
          yield chunk;
        }
        if (size === 0) throw new ProtocolError("invalid_request", "The upload is empty.");
      }
      await mkdir(folder, { recursive: true, mode: 0o700 });
      // The row comes first, so that a file cut short by a crash expires too.
      store.insert(uploads).values({ id, file, mime, createdMs: Date.now() }).run();
      try {
        await writeFile(join(folder, file), counted(), { mode: 0o600, flag: "wx" });
      } catch (error) {
        await remove(id, file);
        throw error;
      }
      return { id, url: `/v1/uploads/${id}`, name, size, mime };
    },
    find(id) {
      const kept = and(eq(uploads.id, id), gt(uploads.createdMs, Date.now() - KEPT_MS));
      const upload = store.select().from(uploads).where(kept).get();
      return upload ? { path: join(folder, upload.file), mime: upload.mime } : null;
    },
    async removeExpired() {
      const expired = store
        .select()
        .from(uploads)
        .where(lte(uploads.createdMs, Date.now() - KEPT_MS));
      for (const { id, file } of expired.all()) await remove(id, file);
    },
    close: () => void store.$client.close(),
  };
}
