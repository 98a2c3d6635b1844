import { DEFAULT_COMMAND, acknowledge, markersIn } from "../model/markers.js";
import type { CHOICES } from "./screen.js";

/** Something that the stand-in does. Every step but `finish` and `clear` leaves it working. */
export type Step =
  | { type: "say" | "think" | "error"; text: string }
  | { type: "tool"; name: string; input: object; output?: string; failed?: boolean }
  /** Opens the permission dialog. The steps after it follow once it is approved. */
  | { type: "ask"; command: string }
  /** Appends a transcript record as given, with the fields that all records share. */
  | { type: "record"; record: object }
  /** Works for a time, or with no time until it is told more. */
  | { type: "work"; ms?: number }
  /** As if `/clear` had been typed. */
  | { type: "clear" }
  | { type: "finish" };

/** A line of the stand-in's log. */
export type LogEntry = { atMs: number } & Happening;

export type Happening =
  | { type: "start"; args: string[]; cwd: string; paneId: string | undefined }
  | { type: "conversation"; sessionId: string; transcript: string }
  | { type: "bytes"; text: string }
  | { type: "enter" }
  | { type: "prompt"; text: string }
  | { type: "decision"; command: string; choice: (typeof CHOICES)[number] };

/**
 * What the stand-in does for a prompt: the scripted model's simpler markers, `[[work]]` and `[[quiet]]`.
 * `[[drop]]` and `[[reword]]` only change how the prompt is recorded.
 */
export function stepsFor(prompt: string): Step[] {
  const steps = markersIn(prompt).flatMap(({ name, argument }): Step[] => {
    switch (name) {
      case "say":
      case "think":
      case "error":
        return [{ type: name, text: argument ?? name }];
      case "shell":
        return [
          { type: "ask", command: argument ?? DEFAULT_COMMAND },
          { type: "say", text: "Done." },
        ];
      case "read":
        return [{ type: "tool", name: "Read", input: { file_path: "hello.txt" }, output: "hello world" }];
      case "slow":
        return [{ type: "work", ms: Number(argument ?? 6) * 1000 }];
      case "work":
        return [{ type: "work" }];
      case "drop":
      case "reword":
        return [];
      case "quiet":
        return [{ type: "finish" }];
      default:
        return [{ type: "say", text: `Unknown marker ${name}.` }];
    }
  });
  return [
    ...(steps.length > 0 ? steps : [{ type: "say", text: acknowledge(prompt) } as const]),
    { type: "finish" },
  ];
}
