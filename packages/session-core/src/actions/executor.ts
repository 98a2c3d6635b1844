import { Action, ProtocolError, type ActionResult } from "@ccgram/protocol";
import * as z from "zod";
import { digestOf } from "../digest.js";
import { asProtocolError } from "../failures.js";
import { SerialByKey } from "../scheduling/serial.js";
import type { ActionReceipt, ActOptions } from "../sessions.js";
import type { Discovery } from "../tracking/discovery.js";
import type { Services } from "../tracking/services.js";
import { Attempt } from "./attempt.js";
import type { Ledger } from "./ledger.js";
import { check, perform } from "./perform.js";

/** Long enough for a program to redraw after a key. */
const REDRAW_MS = 60;

/** Reserve, lock, look again, check, type. */
export class Executor {
  readonly #byId = new SerialByKey();

  constructor(
    private readonly ledger: Ledger,
    private readonly services: Services,
    private readonly discovery: Discovery,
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
      if (stored?.digest === digest) return stored.receipt;
      if (stored)
        return refused(
          new ProtocolError("invalid_request", "This action id was already used for something else."),
        );
      this.ledger.reserve(action.id, digest);
      const receipt = await this.#run(sessionId, action, options);
      if (receipt.type === "refused" || receipt.result.outcome === "rejected")
        this.services.deliveries.cancel(action.id);
      this.ledger.settle(action.id, receipt);
      if (receipt.type === "result")
        this.services.hub.publish({ type: "action.updated", sessionId, data: receipt.result });
      return receipt;
    });
  }

  /** Waits for an action that is still under way, whose stored outcome is only provisional. */
  receipt(actionId: string): Promise<(ActionReceipt & { accepted: boolean }) | null> {
    const id = actionId.toLowerCase();
    return this.#byId.run(id, () => {
      const stored = this.ledger.find(id);
      return Promise.resolve(
        stored ? { ...stored.receipt, accepted: this.services.deliveries.isPaired(id) } : null,
      );
    });
  }

  idle(): Promise<void> {
    return this.#byId.idle();
  }

  async #run(sessionId: string, action: Action, options: ActOptions): Promise<ActionReceipt> {
    const result = (outcome: ActionResult["outcome"], error: unknown = null): ActionReceipt => ({
      type: "result",
      result: {
        actionId: action.id,
        outcome,
        error: error === null ? null : asProtocolError(error).toJSON(),
        data: null,
      },
    });
    let attempt: Attempt | undefined;
    try {
      const tracker = this.discovery.requireLive(sessionId);
      const started = (attempt = new Attempt(action.id, tracker, this.services, this.discovery));
      await tracker.input.run(async () => {
        await this.drainHooks();
        await tracker.verify();
        this.discovery.requireLive(sessionId);
        check(started, action);
        try {
          await perform(started, action, options);
        } finally {
          await tracker.look();
          tracker.expectChange(REDRAW_MS);
        }
      });
      return result("sent");
    } catch (error) {
      if (attempt?.mayHaveActed) return result("unknown", error);
      if (error instanceof ProtocolError) return refused(error);
      this.services.logger.warn({ err: error, session: sessionId, kind: action.kind }, "an action failed");
      return result("rejected", error);
    }
  }
}

function refused(error: ProtocolError): ActionReceipt {
  return { type: "refused", error: error.toJSON() };
}
