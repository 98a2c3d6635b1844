import { requireProgram } from "./programs.js";
import type { Scratch } from "./scratch.js";

interface Namespace {
  /** The process that holds it. */
  pid: string;
  /** The words that run any other command in it. */
  enter: string[];
}

/** Starts a program in a new Linux namespace, which ends with the scratch, and waits for its first output. */
export async function holdNamespace(
  scratch: Scratch,
  kind: "net" | "mount",
  holder: string[],
): Promise<Namespace> {
  const isRoot = process.getuid?.() === 0;
  const asUser = isRoot ? [] : ["--map-current-user", "--keep-caps"];
  const child = scratch.spawn(requireProgram("unshare"), [`--${kind}`, ...asUser, ...holder]);
  await new Promise((resolve, reject) => {
    let errors = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => (errors += text));
    child.stdout.once("data", resolve);
    child.once("error", reject).once("close", () => {
      reject(new Error(`This test needs a ${kind} namespace, and so root or user namespaces: ${errors}`));
    });
  });
  const pid = String(child.pid);
  const enterAsUser = isRoot ? [] : ["--user", "--preserve-credentials"];
  return { pid, enter: [requireProgram("nsenter"), `--target=${pid}`, `--${kind}`, ...enterAsUser] };
}
