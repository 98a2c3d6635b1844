import { requireProgram, type Scratch } from "@ccgram/agent-lab";
import { mkdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";

export interface SmallDisk {
  /** The words that run a program where the disk is mounted. */
  enter: string[];
  fill(): void;
  free(): void;
}

const MOUNT = 'mount -t tmpfs -o size=48m,mode=700 small "$0" && echo mounted && exec cat';

/** Mounts a tmpfs on a folder, in a mount namespace of its own that ends with the scratch. */
export async function mountSmallDisk(scratch: Scratch, folder: string): Promise<SmallDisk> {
  const isRoot = process.getuid?.() === 0;
  mkdirSync(folder, { recursive: true });
  const asUser = isRoot ? [] : ["--map-current-user", "--keep-caps"];
  const holder = scratch.spawn(requireProgram("unshare"), ["--mount", ...asUser, "sh", "-c", MOUNT, folder]);
  await new Promise((resolve, reject) => {
    holder.stdout.once("data", resolve);
    text(holder.stderr).then(
      (errors) => reject(new Error(`The small disk needs root or user namespaces: ${errors}`)),
      reject,
    );
  });
  const inside = `/proc/${holder.pid}/root${folder}`;
  const ballast = `${inside}/ballast`;
  return {
    enter: [
      requireProgram("nsenter"),
      `--target=${holder.pid}`,
      "--mount",
      ...(isRoot ? [] : ["--user", "--preserve-credentials"]),
    ],
    fill() {
      const { blocks, bsize } = statfsSync(inside);
      try {
        writeFileSync(ballast, Buffer.alloc(blocks * bsize));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
      }
    },
    free: () => rmSync(ballast),
  };
}
