import { holdNamespace, type Scratch } from "@ccgram/agent-lab";
import { mkdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";

export interface SmallDisk {
  /** The words that run a program where the disk is mounted. */
  enter: string[];
  fill(): void;
  free(): void;
}

const MOUNT = 'mount -t tmpfs -o size=48m,mode=700 small "$0" && echo mounted && exec cat';

/** Mounts a tmpfs on a folder, in a mount namespace of its own that ends with the scratch. */
export async function mountSmallDisk(scratch: Scratch, folder: string): Promise<SmallDisk> {
  mkdirSync(folder, { recursive: true });
  const { pid, enter } = await holdNamespace(scratch, "mount", ["sh", "-c", MOUNT, folder]);
  const inside = `/proc/${pid}/root${folder}`;
  const ballast = `${inside}/ballast`;
  return {
    enter,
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
