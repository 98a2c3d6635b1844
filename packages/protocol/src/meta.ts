import * as z from "zod";
import { PROTOCOL } from "./values.js";

export const Meta = z.object({
  protocol: z.literal(PROTOCOL),
  server: z.string(),
  minClient: z.string(),
  capabilities: z.array(z.string()),
});
export type Meta = z.infer<typeof Meta>;
