import { mkdir, rm } from "node:fs/promises";
import { join, relative } from "node:path";
import { findCheckout, withoutFilters, type Checkout, type Git, type GitOptions } from "../git.js";
import { refusal } from "../paths.js";
import { loadSecretTest } from "../secrets.js";

/** Hidden files often hold tokens (`.npmrc`, `.netrc`, `.aws/`), so only these are shown for review. */
const HARMLESS_HIDDEN_NAME =
  /^\.(github|gitlab-ci\.yml|circleci|husky|changeset|storybook|gitattributes|gitkeep|editorconfig|\w+ignore|(prettier|eslint|oxlint|stylelint|babel|nvm)rc(\.\w+)?|[\w-]+-versions?|pre-commit-config\.yaml|golangci\.\w+)$/;

/** A session's folder in its repository, with an index and an object store that are ours alone. */
export interface Project extends Checkout {
  folder: string;
  /** The folder's path from the root. Every other path here starts at the root too. */
  prefix: string;
  /** Our own object store. */
  objects: string;
  isSecret(path: string): boolean;
  /** Reads the user's repository, and sees our objects too. */
  read(args: string[], options?: GitOptions): ReturnType<Git>;
  /** Runs the commands on an empty index. It cannot see the user's objects, so it cannot touch them. */
  write(...commands: { args: string[]; input?: string }[]): Promise<string>;
}

export async function openProject(
  userGit: Git,
  folder: string,
  places: { store: string; stateDirectory: string },
): Promise<Project | null> {
  const checkout = await findCheckout(userGit, folder);
  if (checkout === null) return null;
  const { root } = checkout;
  const objects = join(places.store, "objects");
  const index = join(places.store, "index");
  const [git, secretTest] = await Promise.all([
    withoutFilters(userGit, root),
    loadSecretTest(folder, root, places.stateDirectory),
    mkdir(objects, { recursive: true, mode: 0o700 }),
  ]);
  const privately: GitOptions = {
    env: { GIT_OBJECT_DIRECTORY: objects, GIT_INDEX_FILE: index },
    settings: { "core.splitIndex": "false", "core.sparseCheckout": "false", "core.safecrlf": "false" },
  };
  return {
    ...checkout,
    folder,
    prefix: relative(root, folder),
    objects,
    isSecret(path) {
      const names = relative(folder, join(root, path)).split("/");
      const isHidden = names.some((name) => name.startsWith(".") && !HARMLESS_HIDDEN_NAME.test(name));
      return isHidden || secretTest(join(root, path)) !== null;
    },
    // Quoted, because a colon would split the path.
    read: (args, options) =>
      git(root, args, {
        ...options,
        env: { ...options?.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) },
      }),
    async write(...commands) {
      await Promise.all([index, `${index}.lock`].map((file) => rm(file, { force: true })));
      let text = "";
      for (const { args, input } of commands) ({ text } = await git(root, args, { ...privately, input }));
      return text;
    },
  };
}

export function required(project: Project | null): Project {
  if (project === null)
    throw refusal("This folder is not in a git repository, so its changes cannot be shown.");
  return project;
}
