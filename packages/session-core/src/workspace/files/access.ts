import { dirname, join, relative } from "node:path";
import ignore, { type Ignore } from "ignore";
import { ask, findCheckout, type Git } from "../git.js";
import { isInside, orNull } from "../paths.js";
import { loadSecretTest, readSettings } from "../secrets.js";

/** What may be seen of one session's folder. */
export interface Access {
  /** Free of symbolic links. */
  folder: string;
  /** Why this absolute path is refused, or null. Follows no link. */
  objection(path: string, isFolder: boolean): Promise<string | null>;
}

interface AccessOptions {
  git: Git;
  stateDirectory: string;
  /** Where git looks for the user's own ignore list by default. */
  defaultExcludesFile: string;
}

interface IgnoreFile {
  base: string;
  rules: Ignore;
}

async function readIgnoreFile(base: string, file: string): Promise<IgnoreFile[]> {
  const text = await readSettings(file);
  return text === "" ? [] : [{ base, rules: ignore({ allowRelativePaths: true }).add(text) }];
}

export async function loadAccess(options: AccessOptions, folder: string): Promise<Access> {
  const [checkout, excludesFile] = await Promise.all([
    orNull(findCheckout(options.git, folder)),
    orNull(ask(options.git, folder, "config", "--path", "core.excludesFile")),
  ]);
  const root = checkout && isInside(checkout.root, folder) ? checkout.root : folder;
  const secretTest = await loadSecretTest(folder, root, options.stateDirectory);
  const outermost = [
    ...(checkout ? await readIgnoreFile(root, join(checkout.commonDirectory, "info/exclude")) : []),
    ...(await readIgnoreFile(root, excludesFile ?? options.defaultExcludesFile)),
  ];

  /** The ignore files that apply in a folder, nearest first. Null if the folder itself is ignored. */
  const known = new Map<string, IgnoreFile[] | null>();
  async function ignoreFilesIn(path: string): Promise<IgnoreFile[] | null> {
    if (!known.has(path)) {
      const above = path === root ? outermost : await ignoreFilesIn(dirname(path));
      const isOpen = above !== null && (path === root || !isIgnored(above, path, true));
      known.set(path, isOpen ? [...(await readIgnoreFile(path, join(path, ".gitignore"))), ...above] : null);
    }
    return known.get(path) ?? null;
  }

  return {
    folder,
    async objection(path, isFolder) {
      if (!isInside(folder, path)) return "it is outside the session's folder";
      if (path === folder) return null;
      const secret = secretTest(path);
      if (secret !== null) return secret;
      if (/(^|\/)\./.test(relative(folder, path))) return "it is hidden";
      const files = await ignoreFilesIn(dirname(path));
      return files === null || isIgnored(files, path, isFolder) ? "git ignores it" : null;
    },
  };
}

function isIgnored(files: IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { base, rules } of files) {
    const { ignored, unignored } = rules.test(relative(base, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
