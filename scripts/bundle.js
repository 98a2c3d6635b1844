// Builds dist/, all that an installed ccgram needs besides the root package's own dependencies.
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { build as buildPage } from "vite";
import { openBuildFolder } from "./build-folder.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");
const manifest = JSON.parse(fs.readFileSync(join(root, "package.json"), "utf8"));

/** Each becomes dist/lib/<name>.js. */
const PROGRAMS = {
  "terminal-painter": "packages/terminal-image/src/terminal-painter.js",
  "compiled-code": "apps/daemon/src/compiled-code.ts",
  cli: "apps/daemon/src/cli.ts",
};

const { publish, publishFolder, removeOldFiles } = openBuildFolder(dist);

// CommonJS, because compiled-code.ts can keep V8's compiled code only for that.
const { output } = await build({
  cwd: root,
  input: PROGRAMS,
  platform: "node",
  transform: { target: "node20" },
  external: Object.keys(manifest.dependencies),
  resolve: {
    alias: {
      // Its main file hides its imports from a bundler.
      "jsonc-parser": "jsonc-parser/lib/esm/main.js",
      // node-fetch uses it only where Node has no URL class. Its tables take a tenth of the start-up.
      "whatwg-url": "node:url",
    },
  },
  write: false,
  output: {
    format: "cjs",
    strict: true,
    dynamicImportInCjs: false,
    entryFileNames: "[name].js",
    chunkFileNames: "[name]-[hash].js",
    // Identifiers stay: node-fetch recognises an AbortSignal by its class name, and stack traces stay readable.
    minify: { compress: true, mangle: false, codegen: { removeWhitespace: true } },
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});
publish(join(dist, "lib/package.json"), Buffer.from('{ "type": "commonjs" }\n'));

for (const name of fs.readdirSync(join(root, "packages"))) {
  publishFolder(join(root, "packages", name, "migrations"), join(dist, "migrations"));
}

// A test runner sets it to "test", which would give the tests another console than users get.
process.env.NODE_ENV = "production";
const page = await buildPage({
  root: join(root, "apps/web"),
  configFile: false,
  logLevel: "warn",
  build: { write: false, modulePreload: { polyfill: false } },
});
publishFolder(join(root, "apps/web/public"), join(dist, "web"));
const isPage = (file) => file.fileName === "index.html";
for (const file of page.output.toSorted((a, b) => isPage(a) - isPage(b)))
  publish(join(dist, "web", file.fileName), Buffer.from(file.code ?? file.source));

// A program goes last, when all that it imports is in place.
for (const chunk of output.toSorted((a, b) => a.isEntry - b.isEntry))
  publish(join(dist, "lib", chunk.fileName), Buffer.from(chunk.code));

removeOldFiles();
