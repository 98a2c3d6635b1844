import { statSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname } from "node:path";

function inodeOf(path: string): number | null {
  try {
    return statSync(path, { throwIfNoEntry: false })?.ino ?? null;
  } catch {
    return null;
  }
}

/**
 * Reports changes to a file or folder that may not exist yet, or may be replaced. It watches the path itself,
 * because macOS holds folder events back, and its nearest folder, because a file watch dies with its inode.
 */
export class PathWatch {
  #watchers: FSWatcher[] = [];
  #armedFor = "";
  #closed = false;

  constructor(
    private readonly path: string,
    private readonly onChange: () => void,
  ) {
    this.repair();
  }

  /** Cheap when nothing has moved. */
  repair(): void {
    // A folder can appear between finding the nearest one and watching it, so look until both agree.
    for (let attempt = 0; attempt < 8 && !this.#closed; attempt++) {
      let child = this.path;
      let folderInode = inodeOf(dirname(child));
      while (folderInode === null && dirname(child) !== child) {
        child = dirname(child);
        folderInode = inodeOf(dirname(child));
      }
      const inode = inodeOf(this.path);
      const layout = `${child}:${folderInode}:${inode}`;
      if (layout === this.#armedFor) return;
      this.#disarm();
      this.#armedFor = layout;
      this.#arm(dirname(child), basename(child));
      if (inode !== null) this.#arm(this.path, null);
    }
  }

  close(): void {
    this.#closed = true;
    this.#disarm();
  }

  #arm(path: string, onlyName: string | null): void {
    const giveUp = (): void => {
      // Out of watches, or the path has just gone: the sweep reads it and tries again.
      this.#armedFor = "";
    };
    try {
      const watcher = watch(path, { persistent: false }, (type, name) => {
        if (onlyName !== null && name !== null && name !== onlyName && name !== basename(path)) return;
        if (type === "rename") {
          // A file made anew can get its old inode number back, which would look like no move at all.
          this.#armedFor = "";
          this.repair();
        }
        this.onChange();
      });
      this.#watchers.push(watcher.on("error", giveUp));
    } catch {
      giveUp();
    }
  }

  #disarm(): void {
    for (const watcher of this.#watchers) watcher.close();
    this.#watchers = [];
  }
}

/** A set of watches that follows a list of paths. */
export class PathWatches {
  readonly #watches = new Map<string, PathWatch>();

  constructor(private readonly onChange: () => void) {}

  /** True if a path is new, and so may have changed before it was watched. */
  set(paths: readonly string[]): boolean {
    for (const [path, watch] of this.#watches) {
      if (paths.includes(path)) continue;
      watch.close();
      this.#watches.delete(path);
    }
    const added = paths.filter((path) => !this.#watches.has(path));
    for (const path of new Set(added)) this.#watches.set(path, new PathWatch(path, this.onChange));
    return added.length > 0;
  }

  repair(): void {
    for (const watch of this.#watches.values()) watch.repair();
  }
}
