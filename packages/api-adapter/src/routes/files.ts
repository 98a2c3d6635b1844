import { openAsBlob } from "node:fs";
import { MAX_UPLOAD_BYTES, ProtocolError, UploadName } from "@ccgram/protocol";
import type { Sessions } from "@ccgram/session-core";
import type { Context } from "hono";
import { unauthorized } from "../http/gate.js";
import { boundedBody, mediaTypeOf, parseInput, StatusError } from "../http/input.js";
import type { Handlers } from "../http/router.js";
import type { Uploads } from "../uploads.js";

type Names =
  "folders" | "projects" | "repository" | "changes" | "patch" | "files" | "file" | "upload" | "download";

const BYTES = "application/octet-stream";

/** Never shown in the page's own origin, whatever its type claims. */
function attachment(c: Context, content: Blob, mime: string): Response {
  return c.body(content.stream(), 200, {
    "Content-Type": mime,
    "Content-Length": String(content.size),
    "Content-Disposition": "attachment",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
  });
}

export function fileRoutes(sessions: Sessions, uploads: Uploads): Handlers<Names> {
  const { workspace } = sessions;
  const tooLarge = (): Error => new StatusError(413, "invalid_request", "An upload may be at most 20 MiB.");

  return {
    folders: ({ query }) => workspace.folders(query.path),
    projects: ({ query }) => workspace.findProjects(query.q),
    repository: ({ query }) => workspace.repository(query.directory, query.title),
    changes: ({ id, query }) => workspace.changes(id, query.scope ?? "turn"),
    patch: ({ id, query }) => workspace.patch(id, query.revision, query.path),
    files: ({ id, query }) =>
      query.q ? workspace.findFiles(id, query.q) : workspace.listFiles(id, query.folder),
    async file({ c, id, query }) {
      const { bytes } = await workspace.readFile(id, query.path);
      return attachment(c, new Blob([bytes as Uint8Array<ArrayBuffer>]), BYTES);
    },
    async upload({ c, caller }) {
      // Node reads a header's bytes as Latin-1; clients send UTF-8.
      const header = Buffer.from(c.req.header("x-filename") ?? "upload", "latin1").toString();
      const name = parseInput(UploadName, header, "X-Filename");
      async function* content(): AsyncIterable<Uint8Array> {
        yield* boundedBody(c.req.raw, MAX_UPLOAD_BYTES, tooLarge);
        if (!caller.isActive()) throw unauthorized();
      }
      await uploads.removeExpired();
      return uploads.save(content(), name, mediaTypeOf(c.req.raw) || BYTES);
    },
    async download({ c, id }) {
      const upload = uploads.find(id);
      try {
        if (upload) return attachment(c, await openAsBlob(upload.path), upload.mime);
      } catch {
        // Someone has deleted the file.
      }
      throw new ProtocolError("not_found", "There is no such upload. Uploads are kept for 30 days.");
    },
  };
}
