import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";

const bundle = (entry: string, platform: "node" | "browser") =>
  build({
    entryPoints: { entry: fileURLToPath(new URL(entry, import.meta.url)) },
    bundle: true,
    minify: true,
    splitting: true,
    write: false,
    metafile: true,
    outdir: "out",
    format: "esm",
    platform,
  });

test("the server entry loads no hono and no ws before the first request", async () => {
  const { outputs } = (await bundle("../src/server.ts", "node")).metafile;
  const loadedWith = (file: string): string[] => [
    ...Object.keys(outputs[file]!.inputs),
    ...outputs[file]!.imports.flatMap(({ path, kind, external }) =>
      kind === "import-statement" && !external ? loadedWith(path) : [],
    ),
  ];
  const isHeavy = (input: string) => /node_modules\/(hono|@hono|ws)\//.test(input);
  expect(loadedWith("out/entry.js").filter(isHeavy)).toEqual([]);
  expect(Object.keys(outputs).flatMap(loadedWith).some(isHeavy)).toBe(true);
});

test("the whole client is under 6 KB gzipped in a browser", async () => {
  const { outputFiles } = await bundle("../../client/src/index.ts", "browser");
  expect(outputFiles.map(({ contents }) => gzipSync(contents).length < 6000)).toEqual([true]);
});
