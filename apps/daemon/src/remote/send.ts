import { randomUUID } from "node:crypto";
import { ApiError, type Client } from "@ccgram/client";
import { commandOf, type ActionResult, type Message, type Request } from "@ccgram/protocol";
import { connectToDaemon, findSession } from "./daemon-client.js";
import { jsonLine, oneLine, printable } from "./text.js";
import { watchSession, type SessionWatch } from "./watch.js";

export interface SendOptions {
  wait?: boolean;
  json?: boolean;
}

const EXIT_ASKED = 3;
/** An agent's status and its transcript are separate signals, and either can come first. */
const SETTLE_MS = 500;
/** A slash command may start no turn and leave nothing in the transcript. */
const QUIET_MS = 10_000;

/** Waits while the agent starts or cannot take a prompt mid-turn. Every other refusal is the user's to resolve. */
async function deliver(client: Client, watch: SessionWatch, text: string): Promise<ActionResult> {
  const isHeld = (): boolean => ["starting", "working"].includes(watch.session()?.hold?.reason ?? "");
  for (;;) {
    const session = watch.session();
    if (!session) throw new Error("The session has ended. Nothing was typed.");
    if (isHeld()) {
      console.error(`Waiting: ${oneLine(session.hold?.message ?? "")}`);
      await watch.until(() => !isHeld());
      continue;
    }
    const id = randomUUID();
    try {
      return await client.act(session, { kind: "message.send", data: { text } }, { id });
    } catch (cause) {
      if (!(cause instanceof ApiError)) throw cause;
      if (cause.code === "unreachable") {
        throw new Error("The daemon stopped answering. Look at the session: the text may have been typed.", {
          cause,
        });
      }
      const changed = (): boolean => watch.session()?.bindingVersion !== session.bindingVersion;
      const sameAgent = (): boolean => watch.session()?.provider === session.provider;
      // A refusal typed nothing. An agent that is starting often changes its binding just then.
      if (cause.code === "session_busy" && (await watch.until(isHeld, SETTLE_MS))) continue;
      if (cause.code === "binding_conflict" && (await watch.until(changed, QUIET_MS)) && sameAgent())
        continue;
      throw cause;
    }
  }
}

interface Turn {
  /** Whether the transcript has the prompt. Without it, `replies` are all that the agent has said since. */
  isRecorded: boolean;
  replies: Message[];
  /** Somebody's next prompt has begun another. */
  isPast: boolean;
}

function turnOf(messages: readonly Message[], actionId: string, known: Set<string>): Turn {
  const fresh = messages.filter(({ id }) => !known.has(id));
  // An agent may rewrite a prompt, and then it is paired with no action.
  const prompt =
    fresh.find((message) => message.actionId === actionId) ??
    fresh.find((message) => message.role === "user" && message.actionId === null);
  const since = fresh.slice(prompt ? fresh.indexOf(prompt) + 1 : 0);
  const next = since.findIndex(({ role }, at) => role === "user" && since[at - 1]?.phase === "final_answer");
  const isPast = prompt !== undefined && next >= 0;
  const replies = (isPast ? since.slice(0, next) : since).filter(({ role }) => role !== "user");
  return { isRecorded: prompt !== undefined, replies, isPast };
}

/** Waits until the turn that a prompt started has ended or asks something. */
async function awaitTurn(watch: SessionWatch, actionId: string, known: Set<string>): Promise<Turn> {
  const turn = (): Turn => turnOf(watch.messages(), actionId, known);
  const state = (): string => watch.session()?.status.state ?? "dead";
  const isBusy = (): boolean => state() === "working" || state() === "starting";

  // Both signals agree, and nothing is left to wait for. Only a plan may still be followed by its dialog.
  const isOver = ({ isRecorded, replies }: Turn): boolean =>
    ["idle", "done"].includes(state()) &&
    watch.session()?.mode !== "Plan" &&
    isRecorded &&
    replies.at(-1)?.phase === "final_answer";

  for (;;) {
    await watch.until(() => !isBusy() || turn().isPast);
    const soFar = turn();
    if (soFar.isPast || isOver(soFar)) return soFar;
    const seen = watch.messages();
    const concluded = ["blocked", "dead"].includes(state()) || (soFar.isRecorded && soFar.replies.length > 0);
    const moved = (): boolean =>
      isBusy() || watch.messages() !== seen || (!concluded && ["blocked", "dead"].includes(state()));
    if (!(await watch.until(moved, concluded ? SETTLE_MS : QUIET_MS))) return turn();
  }
}

function report(messages: Message[], request: Request | null): void {
  for (const part of messages.flatMap((message) => message.parts)) {
    if (part.type === "text") console.log(printable(part.text));
    if (part.type === "notice") console.error(printable(part.text));
  }
  if (request) console.error(`The agent asks: ${oneLine(request.question)}`);
}

export async function send(
  directory: string,
  name: string,
  text: string,
  options: SendOptions,
): Promise<void> {
  if (text.trim() === "") throw new Error("There is no text to send.");
  const client = await connectToDaemon(directory);
  const watch = await watchSession(client, (await findSession(client, name)).id);
  try {
    const known = new Set(watch.messages().map(({ id }) => id));
    const result = await deliver(client, watch, text);
    if (result.outcome !== "sent" || !options.wait) {
      if (options.json) console.log(jsonLine(result));
      if (result.outcome === "sent") return;
      const verdict = result.outcome === "rejected" ? "Nothing was typed." : "The text may have been typed.";
      throw new Error(
        `${verdict} ${result.error?.message ?? "Look at the session before sending it again."}`,
      );
    }
    const { isRecorded, replies, isPast } = await awaitTurn(watch, result.actionId, known);
    const isTaken = isRecorded || commandOf({ text }) !== null;
    const messages = isTaken ? replies : [];
    const session = watch.session();
    const request = (!isPast && session?.openRequests[0]) || null;
    if (options.json) console.log(jsonLine({ ...result, messages, request }));
    else report(messages, request);
    if (!session || session.formerAgent) throw new Error("The agent has ended.");
    if (request) process.exitCode = EXIT_ASKED;
    else if (!isTaken)
      throw new Error("The text was typed, but the agent's transcript lacks it. Look at the session.");
  } finally {
    watch.close();
  }
}
