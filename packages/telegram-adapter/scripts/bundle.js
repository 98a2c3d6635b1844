// On Node 26 every telegraf upload hangs without our patch of sandwich-stream. A patch reaches users only
// inside a bundle, so telegraf is bundled and every listed dependency is left out.
import { readFileSync } from "node:fs";
import { build } from "esbuild";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

await build({
  entryPoints: ["src/index.ts", "src/setup/index.ts", "src/switching/index.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  banner: {
    js: 'import { createRequire as __require__ } from "node:module"; const require = __require__(import.meta.url);',
  },
  logLevel: "warning",
});
