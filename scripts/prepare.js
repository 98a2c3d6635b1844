// npm runs this before `npm pack` and when it installs from a git URL, so that both get a built dist/.
import { execSync } from "node:child_process";
import fs from "node:fs";

const { env } = process;

// The build runs pnpm, which would run this again.
if (env.npm_config_user_agent?.startsWith("pnpm")) process.exit(0);

// For a git URL npm runs this twice. Only the first run is told the URL, which `/upgrade` needs later.
if (env._PACOTE_NO_PREPARE_) {
  const url = env._PACOTE_NO_PREPARE_.split("\n").at(-1).replace(/#.*/, "");
  fs.writeFileSync("source.json", JSON.stringify({ url }));
  process.exit(0);
}

const inClone = /[\\/]git-clone[^\\/]*$/.test(process.cwd());
if (inClone) fs.rmSync("node_modules", { recursive: true, force: true });
// Chunks of earlier builds do not belong in a package.
if (env.npm_command === "pack") fs.rmSync("dist", { recursive: true, force: true });

execSync("npm run build", {
  env: { ...env, npm_config_global: "false", ...(inClone && { npm_config_ignore_scripts: "true" }) },
  stdio: ["ignore", 2, 2],
});

// A global install from git leaves a link to this clone, which npm then deletes (npm/cli#6984).
const link = `${env.npm_config_global_prefix}/lib/node_modules/ccgram`;
if (inClone && fs.existsSync(link) && fs.realpathSync(link) === process.cwd()) {
  fs.unlinkSync(link);
  fs.mkdirSync(link);
}
