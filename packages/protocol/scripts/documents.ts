import * as z from "zod";
import * as protocol from "../src/index.js";

type Io = "input" | "output";

const BYTES = { "*/*": { schema: { type: "string", contentMediaType: "application/octet-stream" } } };

/** Every exported schema under its name, with references between them. */
function namedSchemas(prefix: string): Record<string, object> {
  const registry = z.registry<{ id: string }>();
  for (const [id, value] of Object.entries(protocol))
    if (value instanceof z.ZodType) registry.add(value, { id });
  // The input side leaves objects open, and both sides ignore unknown fields.
  const { schemas } = z.toJSONSchema(registry, { io: "input", uri: (id) => prefix + id });
  for (const schema of Object.values(schemas)) {
    delete schema.$schema;
    delete schema.$id;
  }
  return schemas;
}

function schemaOf(schema: z.core.$ZodType, io: Io): object {
  const name = Object.entries(protocol).find(([, value]) => value === schema)?.[0];
  if (name) return { $ref: `#/components/schemas/${name}` };
  if (schema instanceof z.ZodArray) return { type: "array", items: schemaOf(schema.element, io) };
  if (schema instanceof z.ZodNullable) return { anyOf: [schemaOf(schema.unwrap(), io), { type: "null" }] };
  const { $schema: _, ...inline } = z.toJSONSchema(schema, { io });
  return inline;
}

const content = (schema: z.ZodType | "bytes"): object =>
  schema === "bytes" ? BYTES : { "application/json": { schema: schemaOf(schema, "input") } };

function operation(name: protocol.RouteName, path: string): object {
  const route: protocol.Route = protocol.ROUTES[name];
  const id = { name: "id", in: "path", required: true, schema: { type: "string" } };
  const query = Object.entries<z.ZodType>(route.query?.shape ?? {}).map(([key, schema]) => ({
    name: key,
    in: "query",
    required: !(schema instanceof z.ZodOptional),
    schema: schemaOf(schema, "output"),
  }));
  return {
    operationId: name,
    summary: route.summary,
    ...(route.open && { security: [] }),
    parameters: [...(path.includes(":id") ? [id] : []), ...query],
    ...(route.body && { requestBody: { required: true, content: content(route.body) } }),
    responses: {
      [route.status]: { description: "Success", ...(route.response && { content: content(route.response) }) },
      default: { description: "A refusal", content: content(protocol.ErrorBody) },
    },
  };
}

function openApi(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, [method, path]] of Object.entries(protocol.ENDPOINTS)) {
    (paths[path.replace(":id", "{id}")] ??= {})[method.toLowerCase()] = operation(
      name as protocol.RouteName,
      path,
    );
  }
  return {
    openapi: "3.1.0",
    info: { title: protocol.PROTOCOL, version: "1" },
    security: [{ device: [] }],
    paths,
    components: {
      securitySchemes: { device: { type: "http", scheme: "bearer" } },
      schemas: namedSchemas("#/components/schemas/"),
    },
  };
}

/** The files of `schema/`, by name. */
export function documents(): Record<string, object> {
  return {
    "openapi.json": openApi(),
    "ccgram-1.schema.json": {
      $schema: "https://json-schema.org/draft/2020-12/schema",
      title: protocol.PROTOCOL,
      $defs: namedSchemas("#/$defs/"),
    },
  };
}
