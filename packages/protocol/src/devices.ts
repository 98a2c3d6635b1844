import * as z from "zod";
import { PROTOCOL, Time } from "./values.js";

export const Device = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.number().describe("Fractional Unix seconds."),
  expiresAt: Time.nullable().describe("Null for a paired device; set for a Mini App sign-in."),
});
export type Device = z.infer<typeof Device>;

/** What `ccgram pair` prints, and its QR code holds. */
export const PairingOffer = z.object({
  protocol: z.literal(PROTOCOL),
  url: z.string(),
  code: z.string(),
  fingerprint: z.string(),
});
export type PairingOffer = z.infer<typeof PairingOffer>;

export const PairRequest = z.object({ code: z.string().min(32).max(128), name: z.string().min(1).max(100) });
export type PairRequest = z.infer<typeof PairRequest>;

export const Pairing = z.object({
  deviceId: z.string(),
  deviceToken: z.string(),
  fingerprint: z.string().describe("Names this installation. It is not a certificate pin."),
});
export type Pairing = z.infer<typeof Pairing>;

export const SignInRequest = z.object({ initData: z.string().min(1).max(16_384) });
export type SignInRequest = z.infer<typeof SignInRequest>;

export const SignIn = Pairing.extend({ expiresAt: Time });
export type SignIn = z.infer<typeof SignIn>;

export const Ticket = z.object({
  ticket: z.string().describe("Opens one WebSocket, as the `ticket` query parameter."),
  expiresAt: Time,
});
export type Ticket = z.infer<typeof Ticket>;
