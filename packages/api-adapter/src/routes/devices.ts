import { ProtocolError } from "@ccgram/protocol";
import type { Devices } from "../devices.js";
import type { Gate } from "../http/gate.js";
import { createRateLimit } from "../http/rate-limit.js";
import type { Handlers } from "../http/router.js";
import type { ApiOptions } from "../options.js";

interface DeviceParts {
  devices: Devices;
  gate: Gate;
  signIn: ApiOptions["signIn"];
  /** A token has stopped being good. */
  onRevoked(this: void): void;
}

type Names = "pair" | "signIn" | "devices" | "revoke" | "push" | "ticket";

export function deviceRoutes({ devices, gate, signIn, onRevoked }: DeviceParts): Handlers<Names> {
  const limitTickets = createRateLimit(120, "tickets");
  return {
    pair({ body }) {
      const pairing = devices.pair(body.code, body.name);
      if (pairing) return pairing;
      throw new ProtocolError(
        "unauthorized",
        "This code was used or has expired. Run `ccgram pair` for another.",
      );
    },
    async signIn({ body }) {
      if (!signIn) throw new ProtocolError("unauthorized", "The Mini App is not turned on.");
      const user = await signIn(body.initData);
      const signedIn = user && devices.signIn(user);
      if (!signedIn)
        throw new ProtocolError("unauthorized", "Open the app again from Telegram, as an allowed user.");
      // The new token replaces any that this launch had.
      onRevoked();
      return signedIn;
    },
    devices: () => devices.list(),
    revoke({ id }) {
      if (!devices.revoke(id)) throw new ProtocolError("not_found", "There is no such device.");
      onRevoked();
    },
    push() {
      throw new ProtocolError("unsupported_action", "This server sends no push notifications.");
    },
    ticket({ caller }) {
      limitTickets(caller.id);
      return gate.issueTicket(caller);
    },
  };
}
