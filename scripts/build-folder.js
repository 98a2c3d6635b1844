import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { dirname, join, relative } from "node:path";

/** A daemon that is still running loads the chunks of its own build on use, so they outlive it a while. */
const KEEP_OLD_FILES_MS = 7 * 24 * 3600 * 1000;

function filesUnder(folder) {
  if (!fs.existsSync(folder)) return [];
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

/** Writes one build into a folder from which an earlier one may be running. */
export function openBuildFolder(dist) {
  const current = new Set();

  /** By rename, so that neither a second build nor a starting daemon sees half a file. */
  function publish(file, bytes) {
    current.add(file);
    if (fs.existsSync(file) && fs.readFileSync(file).equals(bytes)) return;
    fs.mkdirSync(dirname(file), { recursive: true });
    const draft = `${file}.${randomUUID()}.tmp`;
    fs.writeFileSync(draft, bytes);
    fs.renameSync(draft, file);
  }

  function publishFolder(from, to) {
    for (const file of filesUnder(from)) publish(join(to, relative(from, file)), fs.readFileSync(file));
  }

  /** A file's age counts from the first build without it. Its own date says only when it was written. */
  function removeOldFiles() {
    const list = join(dist, "superseded.json");
    const known = fs.existsSync(list) ? JSON.parse(fs.readFileSync(list, "utf8")) : {};
    const superseded = {};
    for (const file of filesUnder(dist).filter((file) => !current.has(file) && file !== list)) {
      const name = relative(dist, file);
      const sinceMs = known[name] ?? Date.now();
      if (Date.now() - sinceMs > KEEP_OLD_FILES_MS) fs.rmSync(file, { force: true });
      else superseded[name] = sinceMs;
    }
    publish(list, Buffer.from(JSON.stringify(superseded)));
  }

  return { publish, publishFolder, removeOldFiles };
}
