import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { Prose } from "./turn.js";

export async function streamLines(block: Prose, write: (line: string) => void): Promise<void> {
  for (const line of block.text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
    write(line);
    if (block.gapMs) await sleep(block.gapMs);
  }
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

/** Starts a stream of server-sent events. An event is named after its `type`, if it has one. */
export function openEvents(response: ServerResponse): (event: Record<string, unknown>) => void {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return (event) => {
    const name = typeof event.type === "string" ? `event: ${event.type}\n` : "";
    response.write(`${name}data: ${JSON.stringify(event)}\n\n`);
  };
}
