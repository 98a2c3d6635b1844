import { existsSync, readFileSync } from "node:fs";
import type { HerdrStandIn } from "@ccgram/stand-ins";
import { Ajv2020 } from "ajv/dist/2020.js";

/** Herdr's own schema is not part of this repository. `herdr api schema --json` prints it. */
const SCHEMA =
  process.env["HERDR_API_SCHEMA"] ??
  new URL("../../../../shared/reference/herdr-api.schema.json", import.meta.url);

/** The lines that Herdr's schema refuses, or null if there is no schema to ask. */
export function schemaViolations({ requests, replies }: HerdrStandIn["traffic"]): object[] | null {
  if (typeof SCHEMA !== "string" && !existsSync(SCHEMA)) return null;
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  ajv.addSchema(JSON.parse(readFileSync(SCHEMA, "utf8")) as object, "herdr");
  const fits = (line: object, ...kinds: string[]): boolean =>
    kinds.some((kind) => ajv.validate(`herdr#/schemas/${kind}`, line));
  return [
    ...requests.filter((line) => !fits(line, "request")),
    ...replies.filter(
      (line) => !fits(line, "success_response", "error_response", "event", "subscription_event"),
    ),
  ];
}
