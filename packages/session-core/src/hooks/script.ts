import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment } from "../ports/index.js";

export const SPOOL_HEADER = "ccgram-hook 1";
export const SPOOL_END = "\nccgram-hook end\n";
const MAX_PAYLOAD_BYTES = 1024 * 1024;
const HEADER_BLOCKS = 8;
const END_FORMAT = SPOOL_END.replaceAll("\n", "\\n");
const MAX_FILES = 256;
/** Programs that may stand between an agent and its hook, as shell patterns. */
const WRAPPERS = "sh|?sh|??sh|???sh|env|timeout|uv|uvx";
const VARIABLE_NAME = /^[A-Z_][A-Z\d_]*$/;

// A shell script, because starting Node would cost every hook 20 to 60 ms. One file for each record, because
// appends from parallel hooks tear.
const scriptFor = (paneVariables: readonly string[]): string => `#!/bin/sh
# Written by ccgram. Saves one hook event for the daemon. It prints nothing and never fails.
exec >/dev/null 2>&1
umask 077
# The system bounds the file, in blocks, so that one program can both save the payload and find its end.
ulimit -f ${MAX_PAYLOAD_BYTES / 512 + HEADER_BLOCKS}
trap '' XFSZ
PATH=/usr/bin:/bin:$PATH
provider=$1
pid=\${2:-$PPID}
cd "\${0%/*}/spool" || { cat; exit 0; }
set -- *
[ $# -lt ${MAX_FILES} ] || ls -t | tail -n +${MAX_FILES - 32} | xargs rm -f
{
  printf '${SPOOL_HEADER}\\nprovider=%s\\n' "$provider"
${paneVariables.map((name) => `  printf '${name}=%s\\n' "$${name}"`).join("\n")}
  for _ in 1 2 3 4; do
    echo "ancestor=$pid"
    read -r stat <"/proc/$pid/stat" || break
    name=\${stat#* (}
    case \${name%) *} in ${WRAPPERS}) ;; *) break ;; esac
    stat=\${stat##*) }
    stat=\${stat#* }
    pid=\${stat%% *}
  done
  echo
  cat && printf '${END_FORMAT}' && exit 0
} >"$PPID-$$"
# It did not fit. The record says so by being empty, and the rest is read so that the agent's write does not fail.
printf '${SPOOL_HEADER}\\n\\n${END_FORMAT}' >"$PPID-$$"
exec cat
`;

export function hookScriptPath(directory: string): string {
  return resolve(directory, "hooks", "hook.sh");
}

export function spoolFolder(directory: string): string {
  return join(directory, "hooks", "spool");
}

/** Writes the script that agents' hooks run, and gives its path. It records these variables with each event. */
export async function installHookScript(
  directory: string,
  paneVariables: readonly string[],
): Promise<string> {
  const unfit = paneVariables.find((name) => !VARIABLE_NAME.test(name));
  if (unfit !== undefined)
    throw new Error(`A pane variable is named in capitals, digits and "_", not ${JSON.stringify(unfit)}.`);
  const path = hookScriptPath(directory);
  mkdirSync(spoolFolder(directory), { recursive: true, mode: 0o700 });
  // A hook may be reading the old one at this moment.
  writeFileSync(`${path}.${process.pid}`, scriptFor(paneVariables), { mode: 0o700 });
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** Spools a payload on behalf of this process's parent, for hook entries that run the CLI instead of the script. */
export async function spoolHook(
  script: string,
  provider: string,
  payload: string | Uint8Array,
  env: Environment,
): Promise<void> {
  const writer = spawn("/bin/sh", [script, provider, String(process.ppid)], {
    env,
    stdio: ["pipe", "ignore", "ignore"],
  });
  writer.stdin.on("error", () => {}).end(payload);
  await once(writer, "close");
}
