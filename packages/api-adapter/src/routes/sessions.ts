import { ProtocolError, type Session } from "@ccgram/protocol";
import type { Sessions } from "@ccgram/session-core";
import type { Handlers } from "../http/router.js";
import type { Uploads } from "../uploads.js";

type Names =
  | "host"
  | "sessions"
  | "session"
  | "create"
  | "relaunch"
  | "keepShell"
  | "history"
  | "search"
  | "act"
  | "receipt"
  | "terminal"
  | "commands"
  | "conversations"
  | "workspaces";

export function sessionRoutes(sessions: Sessions, uploads: Uploads): Handlers<Names> {
  const isGone = async ({ id, status }: Session): Promise<boolean> =>
    status.state === "dead" && !(await sessions.list()).some((live) => live.id === id);

  return {
    host: () => sessions.host(),
    sessions: ({ query }) => sessions.list({ refresh: query.refresh !== "false" }),
    async session({ id, query }) {
      const session = await sessions.get(id);
      if (session && (query.gone === "true" || !(await isGone(session)))) return session;
      throw new ProtocolError("not_found", "There is no such session.");
    },
    async create({ body }) {
      if ((body.mode ?? "normal") !== "normal") {
        throw new ProtocolError("unsupported_action", "The API starts agents in normal approval mode only.");
      }
      const agent = (await sessions.host()).agents.find(({ name }) => name === body.provider);
      if (agent && !agent.installed && agent.unavailable === null) {
        throw new ProtocolError("backend_unavailable", `${agent.label} is not installed on this machine.`);
      }
      return sessions.create(body);
    },
    relaunch: ({ id, body }) => sessions.relaunch(id, body),
    keepShell: ({ id }) => sessions.keepShell(id),
    history: ({ id, query }) => sessions.history(id, query),
    search: ({ id, query: { q, ...page } }) => sessions.search(id, { text: q, ...page }),
    async act({ id, body }) {
      const files = body.kind === "message.send" ? body.data.files : undefined;
      const attachments = files?.map((file) => uploads.find(file.id)?.path ?? null);
      const receipt = await sessions.act(id, { ...body, id: body.id.toLowerCase() }, { attachments });
      if (receipt.type === "result") return receipt.result;
      throw new ProtocolError(receipt.error.code, receipt.error.message, receipt.error.details);
    },
    async receipt({ id }) {
      const actionId = id.toLowerCase();
      const receipt = await sessions.receipt(actionId);
      if (!receipt) throw new ProtocolError("not_found", "No action with this id has arrived.");
      return {
        accepted: receipt.accepted,
        result:
          receipt.type === "result"
            ? receipt.result
            : { actionId, outcome: "rejected", error: receipt.error, data: null },
      };
    },
    terminal: ({ id, query }) => sessions.terminal(id, query.pane),
    commands: ({ id }) => sessions.commands(id),
    conversations: ({ query }) => sessions.pastConversations(query),
    workspaces: () => sessions.backendWorkspaces(),
  };
}
