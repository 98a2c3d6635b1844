import { join } from "node:path";
import type { Command } from "@ccgram/protocol";
import { builtinCommands, commandsIn, mergeCommands, skillsIn } from "../shared/commands.js";

const BUILTIN = {
  "agents*": "Manage subagents",
  branch: "Branch the conversation here",
  clear: "Start a new conversation",
  compact: "Summarise the conversation to free context",
  "config*": "Change settings",
  context: "Show what fills the context",
  "copy*": "Copy a reply",
  "cost*": "Show what the session has cost",
  "diff*": "Show uncommitted changes",
  doctor: "Check the installation",
  "effort*": "Set how hard the model thinks",
  "export*": "Export the conversation",
  feedback: "Send feedback",
  "help*": "Show help",
  init: "Write a CLAUDE.md for this project",
  loop: "Repeat a prompt at an interval",
  "mcp*": "Manage MCP servers",
  "memory*": "Edit memory files",
  "model*": "Choose the model",
  "permissions*": "Manage permission rules",
  plan: "Enter plan mode or show the plan",
  rc: "Start Remote Control",
  recap: "Recap the session",
  "release-notes*": "Show release notes",
  "remote-control": "Start Remote Control",
  rename: "Rename the conversation",
  "resume*": "Resume a conversation",
  review: "Review a pull request",
  "rewind*": "Go back to an earlier point",
  "security-review": "Review pending changes for security faults",
  "settings*": "Change settings",
  "skills*": "List skills",
  "status*": "Show version, model and account",
  statusline: "Set up the status line",
  "tasks*": "List background tasks",
  "theme*": "Choose the theme",
  "usage*": "Show usage and limits",
};

export function claudeCommands(configFolder: string, cwd: string): Promise<Command[]> {
  const folders = [configFolder, join(cwd, ".claude")];
  return mergeCommands(
    builtinCommands(BUILTIN),
    ...folders.map((folder) => skillsIn(join(folder, "skills"))),
    ...folders.map((folder) => commandsIn(join(folder, "commands"))),
  );
}
