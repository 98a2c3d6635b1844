import { randomBytes } from "node:crypto";

/** An id such as the model's vendor gives to a message or a tool call. */
export const newId = (prefix: string): string => prefix + randomBytes(10).toString("hex");
