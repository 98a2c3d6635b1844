import type { Message, Part } from "@ccgram/protocol";
import { connectToDaemon, findSession } from "./daemon-client.js";
import { jsonLine, oneLine, printable } from "./text.js";
import { watchSession } from "./watch.js";

export interface TailOptions {
  lines: number;
  follow: boolean;
  json?: boolean;
}

/** The largest page. It is loaded again after the daemon restarts, for what was written meanwhile. */
const CATCH_UP_MESSAGES = 200;

/** The line for a part, or null while there is nothing settled to show. */
function describe(message: Message, part: Part): string | null {
  if (part.type === "text") return message.complete ? `${message.role}: ${printable(part.text)}` : null;
  if (part.type === "notice") return `${part.level}: ${printable(part.text)}`;
  if (part.type !== "tool") return null;
  return `${part.status === "failed" ? "failed" : "tool"}: ${oneLine(`${part.name} ${part.title}`).slice(0, 200)}`;
}

export async function tail(directory: string, name: string, options: TailOptions): Promise<void> {
  const client = await connectToDaemon(directory);
  const watch = await watchSession(client, (await findSession(client, name)).id, CATCH_UP_MESSAGES);
  const skipped = watch.messages().slice(0, -options.lines);
  const revisions = new Map(skipped.map(({ id, revision }) => [id, revision]));
  const shown = new Map<string, string>();

  function show(key: string, line: string | null): void {
    if (line === null || shown.get(key) === line) return;
    shown.set(key, line);
    console.log(line);
  }

  function printNews(): void {
    for (const message of watch.messages()) {
      if (message.revision <= (revisions.get(message.id) ?? 0)) continue;
      revisions.set(message.id, message.revision);
      if (options.json) console.log(jsonLine(message));
      else for (const part of message.parts) show(part.id, describe(message, part));
    }
    if (options.json) return;
    for (const { id, question } of watch.session()?.openRequests ?? [])
      show(id, `asks: ${oneLine(question)}`);
  }

  await watch.until(() => {
    printNews();
    return !options.follow || !watch.session();
  });
  watch.close();
  if (options.follow) console.error("The session has ended.");
}
