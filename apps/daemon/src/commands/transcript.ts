import { once } from "node:events";
import { statSync } from "node:fs";
import type { Message, Part } from "@ccgram/protocol";
import type { Command } from "commander";
import { jsonLine, printable } from "../remote/text.js";
import { configurationOf, examples, withSettings } from "./options.js";

/** A write for each message would take a fifth of the time. */
const BATCH_CHARACTERS = 64 * 1024;

export function define(command: Command): void {
  withSettings(command)
    .argument("<file>", "an agent's transcript")
    .option("--provider <name>", "the agent that wrote it", "claude")
    .option("--json", "print each ccgram/1 Message in its final revision, one a line")
    .addHelpText(
      "after",
      examples({
        "ccgram transcript session.jsonl": "a Claude Code conversation",
        "ccgram transcript rollout.jsonl --provider codex --json": "to attach to a bug report",
      }),
    )
    .action(async (file: string, options: { provider: string; json?: boolean }) => {
      const { agentsOf, chooseAgent } = await import("../providers.js");
      const { readTranscriptFile } = await import("@ccgram/session-core");
      const agent = chooseAgent(agentsOf(await configurationOf(command)), options.provider);
      if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`${file} is not a file.`);
      let count = 0;
      let batch = "";
      for await (const message of readTranscriptFile(file, agent.transcript)) {
        count++;
        const text = options.json ? jsonLine(message) : printable(describe(message));
        batch += `${text}\n`;
        if (batch.length < BATCH_CHARACTERS) continue;
        if (!process.stdout.write(batch)) await once(process.stdout, "drain");
        batch = "";
      }
      process.stdout.write(batch);
      if (count === 0) console.error(`No messages of ${agent.label} are in ${file}. Is --provider right?`);
    });
}

function describe({ role, time, parts }: Message): string {
  return `── ${role}${time ? ` · ${time}` : ""}\n${parts.map(describePart).join("\n")}\n`;
}

function describePart(part: Part): string {
  switch (part.type) {
    case "text":
      return part.text;
    case "thinking":
      return `[thinking] ${part.text}`;
    case "notice":
      return `[${part.level}] ${part.text}`;
    case "tool": {
      const result = (part.diff ?? part.output)?.text.trimEnd().replace(/^/gm, "    ");
      return `[${part.name}, ${part.status}] ${part.title}${result ? `\n${result}` : ""}`;
    }
    case "image":
    case "file":
      return `[${part.type}]`;
  }
}
