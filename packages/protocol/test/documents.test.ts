import { readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { documents } from "../scripts/documents.js";

const published = (name: string) =>
  JSON.parse(readFileSync(new URL(`../schema/${name}`, import.meta.url), "utf8"));

test.each(Object.entries(documents()))("schema/%s is current", (name, document) => {
  expect(published(name), "run `npm run generate` in packages/protocol").toEqual(document);
});

test("the OpenAPI document is valid", async () => {
  expect(await new Validator().validate(published("openapi.json"))).toEqual({ valid: true });
});

test("another validator can use the JSON Schemas", () => {
  const ajv = new Ajv2020({ validateFormats: false }).addSchema(published("ccgram-1.schema.json"), "v1");
  const fits = (name: string, value: unknown) => ajv.validate(`v1#/$defs/${name}`, value);
  const action = { id: "7b0e4c1a-52d3-4f6e-9a11-0c2d3e4f5a6b", bindingVersion: 3, kind: "message.send" };
  expect(fits("Action", { ...action, data: { text: "Go on." }, later: true })).toBe(true);
  expect(fits("Action", { ...action, data: {} })).toBe(false);

  const frame = {
    v: 1,
    epoch: "e_x",
    class: "durable",
    type: "request.closed",
    sessionId: `s_${"0".repeat(26)}`,
  };
  const data = { requestId: "r_1", reason: "answered" };
  expect(fits("ServerFrame", { ...frame, data, seq: 42 })).toBe(true);
  expect(fits("ServerFrame", { ...frame, data })).toBe(false);
});
