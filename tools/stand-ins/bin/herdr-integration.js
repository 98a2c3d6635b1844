// Tells Herdr which conversation this pane holds: `herdr-integration AGENT [ID]`, or as a session-start hook.
import { createConnection } from "node:net";
import { json } from "node:stream/consumers";

const [agent, given] = process.argv.slice(2);
const params = {
  pane_id: process.env.HERDR_PANE_ID,
  source: `herdr:${agent}`,
  agent,
  agent_session_id: given ?? (await json(process.stdin)).session_id,
};
createConnection(process.env.HERDR_SOCKET_PATH)
  .resume()
  .write(`${JSON.stringify({ id: "integration", method: "pane.report_agent_session", params })}\n`);
