import { createHash, randomUUID } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

const CACHE = fileURLToPath(new URL("../../node_modules/.cache/programs", import.meta.url));
const bundles = new Map<string, Promise<string>>();

/**
 * Turns a TypeScript program into one file that plain `node` starts quickly, and returns its path.
 * Node 20 cannot strip types, and a loader would slow every start.
 */
export function bundleProgram(entry: URL): Promise<string> {
  const bundle = bundles.get(entry.href) ?? build(fileURLToPath(entry));
  bundles.set(entry.href, bundle);
  return bundle;
}

async function build(entry: string): Promise<string> {
  const esbuild = await import("esbuild");
  const { outputFiles } = await esbuild.build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    target: "node20",
    external: ["better-sqlite3", "node-pty"],
    banner: { js: 'import{createRequire as __cr}from"node:module";const require=__cr(import.meta.url);' },
  });
  const code = outputFiles.map((output) => output.text).join("");
  const hash = createHash("sha256").update(code).digest("hex").slice(0, 12);
  const file = path.join(CACHE, `${path.parse(entry).name}-${hash}.mjs`);
  // Another test worker may be running this very file, so it is replaced in one step.
  const draft = `${file}.${randomUUID()}`;
  await mkdir(CACHE, { recursive: true });
  await writeFile(draft, code);
  await rename(draft, file);
  return file;
}
