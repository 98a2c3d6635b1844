import { inspect, styleText } from "node:util";
import type { Logger } from "@ccgram/session-core/ports";
import { pino, stdSerializers } from "pino";
import { printable, printableJson } from "../remote/text.js";
import type { Settings } from "../settings/schema.js";

interface Line {
  level: keyof typeof COLOURS;
  time: string;
  msg?: string;
  err?: { message?: string; stack?: string };
}

const COLOURS = { debug: "gray", info: "green", warn: "yellow", error: "red" } as const;

/** JSON lines for a file or a journal, plain sentences for a terminal. Every line passes through `redact`. */
export function createLogger(
  level: Settings["CCGRAM_LOG_LEVEL"],
  redact: (text: string) => string,
  output: NodeJS.WriteStream,
): Logger {
  const format = output.isTTY
    ? (json: string): string => readable(json, level === "debug", output)
    : printableJson;
  return pino(
    {
      level: level === "warning" ? "warn" : level,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: {
        err: stdSerializers.err,
        // A private chat's id is its user's, and logs get pasted into bug reports.
        chatId: (chatId: number) => (chatId > 0 ? "private" : chatId),
      },
    },
    { write: (json) => void output.write(format(redact(json))) },
  );
}

function readable(json: string, withStack: boolean, output: NodeJS.WriteStream): string {
  const { level, time, msg = "", err, ...fields } = JSON.parse(json) as Line;
  const paint: typeof styleText = (colour, text) => (output.hasColors() ? styleText(colour, text) : text);
  const details = Object.entries(fields).map(
    ([key, value]) => ` ${key}=${inspect(value, { breakLength: Infinity })}`,
  );
  const cause = err ? `: ${(withStack ? err.stack : err.message) ?? inspect(err)}` : "";
  const sentence = printable(`${msg}${cause}`);
  const clock = new Date(time).toTimeString().slice(0, 8);
  return `${paint("gray", clock)} ${paint(COLOURS[level], level.padEnd(5))} ${sentence}${paint("gray", details.join(""))}\n`;
}
