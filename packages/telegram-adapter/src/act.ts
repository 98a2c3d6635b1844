import { ProtocolError, type ActionIntent, type ErrorInfo, type Session } from "@ccgram/protocol";
import type { ActionReceipt, Sessions } from "@ccgram/session-core";

/** Why nothing was typed, or null if something was or may have been. */
export function refusalOf(receipt: ActionReceipt): ErrorInfo | null {
  if (receipt.type === "refused") return receipt.error;
  if (receipt.result.outcome !== "rejected") return null;
  return receipt.result.error ?? { code: "invalid_request", message: "The session refused it.", details: {} };
}

/** Acts on the session as it was seen. Anything short of `sent` throws, with a message for the user. */
export async function act(
  sessions: Sessions,
  session: Session,
  id: string,
  intent: ActionIntent,
): Promise<void> {
  const receipt = await sessions.act(session.id, { id, bindingVersion: session.bindingVersion, ...intent });
  const refusal = refusalOf(receipt);
  if (refusal) throw new ProtocolError(refusal.code, refusal.message, refusal.details);
  if (receipt.type === "result" && receipt.result.outcome === "unknown") {
    throw new ProtocolError("backend_unavailable", "That may not have arrived. Check the screen.");
  }
}
