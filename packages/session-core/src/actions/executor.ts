import { Action, ProtocolError, type ActionResult } from "@ccgram/protocol";
import * as z from "zod";
import { digestOf } from "../digest.js";
import { asProtocolError } from "../failures.js";
import type { TwinGuard } from "../launching/twins.js";
import { SerialByKey } from "../scheduling/serial.js";
import type { ActionReceipt, ActOptions } from "../sessions.js";
import type { Discovery } from "../tracking/discovery.js";
import type { Services } from "../tracking/services.js";
import { Attempt } from "./attempt.js";
import { examineInterrupted } from "./interrupted.js";
import type { Ledger } from "./ledger.js";
import { check, perform } from "./perform.js";
import type { Progress } from "./progress.js";

/** Long enough for a program to redraw after a key. */
const REDRAW_MS = 60;

/** Reserve, lock, look again, check, type. */
export class Executor {
  readonly #byId = new SerialByKey();

  constructor(
    private readonly ledger: Ledger,
    private readonly services: Services,
    private readonly discovery: Discovery,
    private readonly twins: TwinGuard,
    private readonly drainHooks: () => Promise<void>,
  ) {}

  act(sessionId: string, input: Action, options: ActOptions): Promise<ActionReceipt> {
    const parsed = Action.safeParse(input);
    if (!parsed.success)
      return Promise.resolve(refused(new ProtocolError("invalid_request", z.prettifyError(parsed.error))));
    const action = { ...parsed.data, id: parsed.data.id.toLowerCase() };
    const digest = digestOf([sessionId, action]);

    return this.#byId.run(action.id, async () => {
      const stored = this.ledger.find(action.id);
      if (stored?.digest === digest) return this.#final(action.id, stored.receipt);
      if (stored)
        return refused(
          new ProtocolError("invalid_request", "This action id was already used for something else."),
        );
      this.ledger.reserve(action.id, digest, {
        type: "progress",
        sessionId,
        stage: "reserved",
        atMs: Date.now(),
      });
      return this.#settle(sessionId, action.id, await this.#run(sessionId, action, options));
    });
  }

  /** Waits for an action that is still under way. */
  receipt(actionId: string): Promise<(ActionReceipt & { accepted: boolean }) | null> {
    const id = actionId.toLowerCase();
    return this.#byId.run(id, async () => {
      const stored = this.ledger.find(id);
      if (!stored) return null;
      return { ...(await this.#final(id, stored.receipt)), accepted: this.services.deliveries.isPaired(id) };
    });
  }

  idle(): Promise<void> {
    return this.#byId.idle();
  }

  #settle(sessionId: string, id: string, receipt: ActionReceipt): ActionReceipt {
    if (receipt.type === "refused" || receipt.result.outcome === "rejected")
      this.services.deliveries.cancel(id);
    this.ledger.record(id, receipt);
    if (receipt.type === "result")
      this.services.hub.publish({ type: "action.updated", sessionId, data: receipt.result });
    return receipt;
  }

  /** Under the id's lock nothing is under way, so stored progress is that of an action that was cut short. */
  async #final(id: string, stored: ActionReceipt | Progress): Promise<ActionReceipt> {
    if (stored.type !== "progress") return stored;
    const { sessionId, stage } = stored;
    const stopped = new ProtocolError(
      "backend_unavailable",
      "ccgram was interrupted before it had sent this.",
    );
    const settle = (outcome: ActionResult["outcome"]): ActionReceipt =>
      this.#settle(sessionId, id, result(id, outcome, outcome === "rejected" ? stopped : null));
    if (stage === "reserved") return settle("rejected");

    let receipt: ActionReceipt | undefined;
    try {
      const attempt = this.#attempt(sessionId, id);
      await attempt.tracker.input.run(() =>
        examineInterrupted(attempt, stored, (outcome) => void (receipt = settle(outcome))),
      );
    } catch (err) {
      this.services.logger.debug({ err, session: sessionId }, "cannot examine an interrupted action");
    }
    return receipt ?? settle("unknown");
  }

  #attempt(sessionId: string, id: string): Attempt {
    const tracker = this.discovery.requireLive(sessionId);
    return new Attempt(id, tracker, this.services, this.discovery, (stage) =>
      this.ledger.record(id, { type: "progress", sessionId, stage, atMs: Date.now() }),
    );
  }

  async #run(sessionId: string, action: Action, options: ActOptions): Promise<ActionReceipt> {
    let attempt: Attempt | undefined;
    try {
      const started = (attempt = this.#attempt(sessionId, action.id));
      const { tracker } = started;
      await tracker.input.run(async () => {
        await this.drainHooks();
        await tracker.verify();
        this.discovery.requireLive(sessionId);
        check(started, action);
        try {
          await perform(started, action, options, this.twins);
        } finally {
          await tracker.look();
          tracker.expectChange(REDRAW_MS);
        }
      });
      return result(action.id, "sent");
    } catch (error) {
      if (attempt?.mayHaveActed) return result(action.id, "unknown", error);
      if (error instanceof ProtocolError) return refused(error);
      this.services.logger.warn({ err: error, session: sessionId, kind: action.kind }, "an action failed");
      return result(action.id, "rejected", error);
    }
  }
}

function refused(error: ProtocolError): ActionReceipt {
  return { type: "refused", error: error.toJSON() };
}

function result(actionId: string, outcome: ActionResult["outcome"], cause: unknown = null): ActionReceipt {
  const error = cause === null ? null : asProtocolError(cause).toJSON();
  return { type: "result", result: { actionId, outcome, error, data: null } };
}
