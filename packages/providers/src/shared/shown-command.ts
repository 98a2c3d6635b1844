import type { Dialog, DialogEvidence } from "@ccgram/session-core/ports";
import * as z from "zod";
import { squash } from "./rows.js";

const CommandInput = z.object({ command: z.string() });

/**
 * The whole command behind a dialog that shows it wrapped, and perhaps cut. A call counts only if it agrees
 * with the screen, so that the user never approves one command while reading another.
 */
export function commandBehind(
  shown: string,
  cut: "start" | "end" | null,
  evidence: DialogEvidence,
): Pick<Dialog, "body" | "tool"> {
  const seen = squash(shown);
  const calls = [
    ...evidence.runningTools,
    ...(evidence.asks ? [{ toolCallId: null, ...evidence.asks }] : []),
  ];
  const fitting = calls.flatMap(({ toolCallId, name, input }) => {
    const command = CommandInput.safeParse(input).data?.command ?? "";
    const whole = squash(command);
    const fits =
      cut === null ? whole === seen : cut === "start" ? whole.endsWith(seen) : whole.startsWith(seen);
    return fits && seen !== "" ? [{ command, tool: { toolCallId, name, input } }] : [];
  });
  const [found] = fitting;
  if (found && fitting.every(({ command }) => squash(command) === squash(found.command))) {
    // The hook's own name and input tell the core that it announced this dialog.
    const tool = {
      ...(fitting.find((call) => call.tool.toolCallId === null) ?? found).tool,
      toolCallId: found.tool.toolCallId,
    };
    return { body: { format: "command", text: found.command, path: null }, tool };
  }
  const text = [cut === "start" && "[…]", shown, cut === "end" && "[…]"].filter(Boolean).join("\n");
  return { body: { format: "command", text, path: null }, tool: null };
}
