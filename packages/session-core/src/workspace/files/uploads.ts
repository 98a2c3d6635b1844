import { lstat, mkdir, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { refusal } from "../paths.js";
import { MAX_FILE_BYTES } from "./read.js";

const UPLOADS = ".ccgram-uploads";
/** File systems count bytes, and allow 255. */
const MAX_NAME_BYTES = 200;

function safeName(name: string): { stem: string; extension: string } {
  const last = name.normalize().split(/[/\\]/).at(-1) ?? "";
  const clean = last.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_").replace(/^[.-]+/, "");
  const extension = extname(clean).length <= 16 ? extname(clean) : "";
  const stem = clean.slice(0, clean.length - extension.length);
  const room = new Uint8Array(MAX_NAME_BYTES - Buffer.byteLength(extension));
  return { stem: stem.slice(0, new TextEncoder().encodeInto(stem, room).read) || "upload", extension };
}

/** False if the name is taken. Never writes through a link. */
function create(path: string, content: Uint8Array | string): Promise<boolean> {
  return writeFile(path, content, { flag: "wx", mode: 0o600 }).then(
    () => true,
    (error: NodeJS.ErrnoException) => {
      if (error.code === "EEXIST") return false;
      throw refusal(`The file could not be saved: ${error.message}`);
    },
  );
}

export async function saveUpload(folder: string, name: string, bytes: Uint8Array): Promise<string> {
  if (bytes.length > MAX_FILE_BYTES) throw refusal("The file is larger than 50 MB.");
  const uploads = join(folder, UPLOADS);
  await mkdir(uploads, { mode: 0o700 }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw refusal(`The file could not be saved: ${error.message}`);
  });
  if (!(await lstat(uploads)).isDirectory()) {
    throw refusal(`The file was not saved, because ${UPLOADS} is a link or a file, not a folder.`);
  }
  // The folder ignores itself, so none of the user's own files has to change.
  await create(join(uploads, ".gitignore"), "*\n");
  const { stem, extension } = safeName(name);
  for (let attempt = 0; ; attempt++) {
    const path = `${UPLOADS}/${stem}${attempt === 0 ? "" : `_${attempt}`}${extension}`;
    if (await create(join(folder, path), bytes)) return path;
  }
}
