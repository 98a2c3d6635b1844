import type { Session } from "@ccgram/protocol";
import * as z from "zod";
import type { Bot } from "../bot.js";
import { defineButton, type Button } from "../buttons/kinds.js";
import type { BotCommand } from "../feature.js";
import type { Visit } from "../inbox/incoming.js";
import { refusal } from "../refusals.js";
import { hadAgent, hasEnded, isPlainShell, runsAgent } from "../session-kind.js";

export interface PanelAction {
  label: string;
  /** One of the bot's commands. The action is left out while no feature offers it. */
  command: string;
  /** Without it, the action belongs to the global controls. */
  when?: (session: Session) => boolean;
  /** Whether it is on a topic's first page too. */
  front?: (session: Session) => boolean;
  /** Asked before it runs. */
  question?: string;
}

const always = (): boolean => true;
const isLive = ({ status }: Session): boolean => status.state !== "dead";
const canSplit = ({ capabilities }: Session): boolean => capabilities.includes("terminal.split");

/** Every action of the panels, in the order shown. */
export const PANEL_ACTIONS: readonly PanelAction[] = [
  { label: "🔄 Restore", command: "restore", when: hasEnded, front: always },
  { label: "📸 Screenshot", command: "screenshot", when: isLive, front: always },
  { label: "📜 History", command: "history", when: hadAgent, front: always },
  { label: "📺 Live terminal", command: "live", when: isLive, front: isPlainShell },
  { label: "📄 Last reply", command: "last", when: always },
  { label: "⌨ Keys", command: "toolbar", when: isLive },
  { label: "🔍 Changes", command: "diff", when: always },
  { label: "📤 Get a file", command: "send", when: always },
  { label: "↩ Recall", command: "recall", when: always },
  { label: "🪟 Panes", command: "panes", when: isLive },
  { label: "➗ Split", command: "split", when: canSplit },
  { label: "🔧 Tool mode", command: "verbose", when: runsAgent },
  { label: "👁 Tool calls", command: "toolcalls", when: runsAgent },
  { label: "🤖 Agent", command: "agent", when: always },
  { label: "⏪ Resume", command: "resume", when: always },
  {
    label: "🔌 Unbind",
    command: "unbind",
    when: always,
    question: "Stop following this session here? Its terminal keeps running.",
  },
  { label: "📋 Sessions", command: "sessions" },
  { label: "🩺 Audit state", command: "sync" },
  { label: "🖥 Dashboard", command: "dashboard" },
  { label: "⬆ Update ccgram", command: "upgrade" },
];

export function findCommand(bot: Bot, name: string): BotCommand | undefined {
  return bot.features.flatMap((feature) => feature.commands ?? []).find((command) => command.name === name);
}

export async function runCommand(bot: Bot, visit: Visit, name: string): Promise<void> {
  const command = findCommand(bot, name);
  if (!command) throw refusal(`/${name} is not available.`);
  await command.run(visit, "");
}

export const run = defineButton("command.run", z.string());

/** A button that does what typing the command would. */
export const commandButton = (label: string, name: string): Button => run(label, name);
