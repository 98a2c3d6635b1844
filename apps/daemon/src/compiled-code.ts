// Compiling is half of a start. Node's own compile cache needs Node 22 and holds only a file's top level, while
// this one is saved from a running daemon and so holds every function that a start calls.
import { readFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";
import { packageRoot } from "./installation.js";
import { writePrivateFile } from "./private-file.js";

type CodeByChunk = Map<string, Buffer>;

const CHECKSUM_BYTES = 4;

/** Inside the installation, since whoever can write this file can run code as the user. */
const cacheFile = (): string => join(packageRoot(), "node_modules/.cache/ccgram/compiled-code");

const scripts = new Map<string, Script>();
let outdated = false;

/** V8 checks that code suits its version, but would crash on damaged code. */
function readCache(): CodeByChunk {
  try {
    const bytes = readFileSync(cacheFile());
    const body = bytes.subarray(CHECKSUM_BYTES);
    return bytes.readUInt32BE() === crc32(body) ? (deserialize(body) as CodeByChunk) : new Map();
  } catch {
    return new Map();
  }
}

/** Runs a program of the bundle, as `require` would, but with the compiled code that the last daemon saved. */
export function runBundle(program: string): void {
  const cache = readCache();
  const folder = dirname(program);
  const requireOutside = createRequire(program);
  const requireAny = (id: string): unknown =>
    id.startsWith("./") ? load(join(folder, id)) : requireOutside(id);

  function load(file: string): unknown {
    const known = requireOutside.cache[file];
    if (known) return known.exports;
    const bytes = readFileSync(file);
    // V8 compares only the length of the source, and not every release of Node changes V8's version.
    const key = `${file} ${crc32(bytes)} ${process.version} ${process.arch}`;
    const source = `(function(exports,require,module,__filename,__dirname){${bytes.toString()}\n})`;
    const script = new Script(source, { filename: file, cachedData: cache.get(key) });
    outdated ||= !cache.delete(key) || script.cachedDataRejected === true;
    scripts.set(key, script);
    const module = (requireOutside.cache[file] = new Module(file));
    const define = script.runInThisContext() as (...scope: unknown[]) => void;
    try {
      define.call(module.exports, module.exports, requireAny, module, file, folder);
    } catch (error) {
      delete requireOutside.cache[file];
      throw error;
    }
    return module.exports;
  }
  load(program);
}

/** Call it before any V8 flag changes, since V8 refuses code that was saved under other flags. */
export function saveCompiledCode(): void {
  if (!outdated) return;
  const body = serialize(new Map([...scripts].map(([key, script]) => [key, script.createCachedData()])));
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(body));
  writePrivateFile(cacheFile(), Buffer.concat([checksum, body]));
}
