import type { Session } from "@ccgram/protocol";
import { connectToDaemon, shortId } from "./daemon-client.js";
import { jsonLine, oneLine } from "./text.js";

function table(sessions: Session[]): string {
  const rows = [
    ["ID", "STATE", "AGENT", "TITLE", "BRANCH", "FOLDER"],
    ...sessions.map((session) => {
      const { status, provider, title, gitBranch, cwd } = session;
      return [shortId(session), status.state, provider, title, gitBranch ?? "-", cwd].map(oneLine);
    }),
  ];
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export async function listSessions(directory: string, json: boolean): Promise<string> {
  const sessions = await (await connectToDaemon(directory)).sessions();
  if (json) return jsonLine(sessions);
  return sessions.length > 0 ? table(sessions) : "No sessions.";
}
