import { join } from "node:path";
import type { Command } from "@ccgram/protocol";
import { builtinCommands, commandsIn, mergeCommands, skillsIn } from "../shared/commands.js";
import { findFiles, readEnd } from "../shared/files.js";

const BUILTIN = {
  bug: "Report a fault to Pi's developers",
  changelog: "Show the changelog",
  clone: "Copy the conversation as it stands",
  compact: "Summarise the conversation to free context",
  copy: "Copy the last reply",
  export: "Export the conversation",
  followup: "Queue text for the end of the turn",
  "fork*": "Branch from an earlier prompt",
  hotkeys: "List the keys",
  import: "Import a conversation",
  "login*": "Sign in to a model provider",
  "logout*": "Sign out of a model provider",
  "model*": "Choose the model",
  name: "Name the conversation",
  new: "Start a new conversation",
  quit: "Quit Pi",
  reload: "Reload extensions, skills and prompts",
  "resume*": "Resume a conversation",
  "scoped-models*": "Choose the models to cycle through",
  session: "Show the conversation's figures",
  "settings*": "Change settings",
  share: "Share the conversation",
  "thinking*": "Set how hard the model thinks",
  "tree*": "Move between branches",
  "trust*": "Save whether this project is trusted",
};

export function isBuiltin(name: string): boolean {
  return Object.hasOwn(BUILTIN, name) || Object.hasOwn(BUILTIN, `${name}*`);
}

/** Found in the extensions' text, since running them is Pi's business. */
async function registeredIn(folder: string): Promise<Command[]> {
  const files = await findFiles(folder, ["*.{js,ts}", "*/index.{js,ts}"]);
  const sources = await Promise.all(files.map((file) => readEnd(join(folder, file), "head", 1024 * 1024)));
  const calls = /\.registerCommand\(\s*["'`]([\w:-]+)["'`](?:\s*,\s*\{\s*description:\s*(["'`])(.*?)\2)?/g;
  return [...sources.join("\n").matchAll(calls)].map(([, name = "", , description = ""]) => ({
    name,
    description,
    source: "command",
    picker: false,
  }));
}

export function piCommands(agentFolder: string, home: string, cwd: string): Promise<Command[]> {
  const own = [agentFolder, join(cwd, ".pi")];
  const skillRoots = [...own, join(home, ".agents"), join(cwd, ".agents")];
  return mergeCommands(
    builtinCommands(BUILTIN),
    ...skillRoots.map((root) => skillsIn(join(root, "skills"), "skill:")),
    ...own.map((root) => commandsIn(join(root, "prompts"), "*.md")),
    ...own.map((root) => registeredIn(join(root, "extensions"))),
  );
}
