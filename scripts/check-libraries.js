// Packs the libraries, installs them with npm outside the checkout, compiles every example and runs two.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const readJson = (...path) => JSON.parse(fs.readFileSync(join(root, ...path), "utf8"));
const { packageManager, devDependencies } = readJson("package.json");
const libraries = fs
  .readdirSync(join(root, "packages"))
  .filter((name) => fs.existsSync(join(root, "packages", name, "package.json")));

// Short, because a tmux socket lives in it.
const scratch = fs.mkdtempSync("/tmp/ccg-");
const [tarballs, project, home] = ["tarballs", "project", "home"].map((name) => join(scratch, name));
const tmuxSocket = join(scratch, `tmux-${process.getuid()}`, "default");

/** What each example must print, and the packages that it must not load. */
const EXAMPLES = {
  "follow-sessions": { prints: "The shell printed 42\n", without: /telegra|hono|api-adapter/ },
  "mount-api": { prints: "The host's own page\nThe new shell is ready\n", without: /telegra/ },
};

/** Records every module that a program imports. */
const IMPORT_LOG = `import { appendFileSync } from "node:fs";
export async function load(url, context, next) {
  appendFileSync(process.env.IMPORT_LOG, url + "\\n");
  return next(url, context);
}`;

function run(program, args, options) {
  execFileSync(program, args, { cwd: root, stdio: ["ignore", "inherit", "inherit"], ...options });
}

function pack() {
  for (const name of libraries)
    fs.rmSync(join(root, "packages", name, "dist"), { recursive: true, force: true });
  const pnpm = ["-y", packageManager, "--filter", "./packages/*"];
  run("npx", [...pnpm, "run", "build"]);
  run("npx", [...pnpm, "pack", "--pack-destination", tarballs], { stdio: ["ignore", "ignore", "inherit"] });
}

function install() {
  // npm 12 runs no install script that the project has not allowed.
  const manifest = {
    private: true,
    type: "module",
    allowScripts: { "better-sqlite3": true, "node-pty": true },
  };
  fs.writeFileSync(join(project, "package.json"), JSON.stringify(manifest));
  const { dependencies } = readJson("packages/api-adapter/package.json");
  const own = [
    ...["hono", "@hono/node-server"].map((name) => `${name}@${dependencies[name]}`),
    ...["typescript", "@types/node"].map((name) => `${name}@${devDependencies[name]}`),
  ];
  const packed = fs.readdirSync(tarballs).map((name) => join(tarballs, name));
  // Where SQLite has to be compiled, this takes a third of the time.
  const env = { ...process.env, CFLAGS: "-O0", CXXFLAGS: "-O0" };
  run("npm", ["install", "--no-audit", "--no-fund", "--prefer-offline", ...packed, ...own], {
    cwd: project,
    env,
  });
}

function compile() {
  const source = join(project, "src");
  fs.cpSync(join(root, "examples"), source, { recursive: true });
  const pages = [
    ...libraries.map((name) => [name, `packages/${name}/README.md`]),
    ["embedding", "docs/embedding.md"],
  ];
  for (const [name, page] of pages) {
    const blocks = [...fs.readFileSync(join(root, page), "utf8").matchAll(/^```ts\n(.*?)^```/gms)];
    assert(blocks.length > 0, `${page} has no ts example`);
    blocks.forEach(([, code], index) => fs.writeFileSync(join(source, `${name}-${index}.ts`), code));
  }
  // Without skipLibCheck, so that a declaration that names a package the user lacks is an error, not `any`.
  const entries = libraries.map((name, index) => `export * as library${index} from "@ccgram/${name}";`);
  fs.writeFileSync(join(source, "entries.ts"), entries.join("\n"));
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2023",
    lib: ["esnext", "dom"],
    types: ["node"],
    rootDir: "src",
    outDir: "dist",
  };
  fs.writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  run(join(project, "node_modules/.bin/tsc"), [], { cwd: project });
}

function runExamples() {
  fs.writeFileSync(join(project, "import-log.js"), IMPORT_LOG);
  fs.writeFileSync(
    join(project, "register.js"),
    'import { register } from "node:module";\nregister("./import-log.js", import.meta.url);',
  );
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: scratch,
    TMUX_TMPDIR: scratch,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
  };
  run(process.execPath, ["dist/entries.js"], { cwd: project, env });
  for (const [name, { prints, without }] of Object.entries(EXAMPLES)) {
    const log = join(scratch, `${name}.log`);
    const output = execFileSync(process.execPath, ["--import", "./register.js", `dist/${name}.js`], {
      cwd: project,
      env: { ...env, IMPORT_LOG: log },
      encoding: "utf8",
      timeout: 120_000,
    });
    assert.equal(output, prints);
    const loaded = fs.readFileSync(log, "utf8").split("\n");
    assert(
      loaded.some((url) => url.includes("@ccgram/session-core/dist/")),
      "no import was recorded",
    );
    assert.deepEqual(
      loaded.filter((url) => without.test(url)),
      [],
    );
  }
}

try {
  for (const folder of [tarballs, project, home]) fs.mkdirSync(folder);
  pack();
  install();
  compile();
  runExamples();
  console.log(`${libraries.length} libraries install, their examples compile, and both programs run.`);
} finally {
  spawnSync("tmux", ["-S", tmuxSocket, "kill-server"]);
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
}
