import { parse, type AnyNode } from "acorn";

interface ScriptCall {
  name: string;
  input: unknown;
}

const MAX_SCRIPT_CHARACTERS = 1_000_000;

/**
 * The `tools.name(argument)` calls of a script, in source order. Current models wrap every command in
 * JavaScript, and until the command ends that is its only trace. Nothing is run: a value that is not written
 * out in the script is left undefined.
 */
export function scriptCalls(script: string): ScriptCall[] {
  if (script.length > MAX_SCRIPT_CHARACTERS) return [];
  const constants = new Map<string, unknown>();
  const calls: ScriptCall[] = [];

  function visit(node: AnyNode): void {
    if (node.type === "VariableDeclaration" && node.kind === "const") {
      for (const { id, init } of node.declarations) {
        if (id.type === "Identifier" && init) constants.set(id.name, valueOf(init, constants));
      }
    }
    if (node.type === "CallExpression" && node.arguments[0]) {
      const name = memberOf("tools", node.callee);
      if (name) calls.push({ name, input: valueOf(node.arguments[0], constants) });
    }
    for (const child of Object.values(node).flat()) if (isNode(child)) visit(child);
  }

  try {
    visit(parse(script, { ecmaVersion: "latest", sourceType: "module", allowReturnOutsideFunction: true }));
  } catch {
    // Codex cannot run it either.
    return [];
  }
  return calls;
}

function isNode(value: unknown): value is AnyNode {
  return typeof value === "object" && value !== null && "type" in value;
}

function memberOf(owner: string, node: AnyNode): string | null {
  if (node.type !== "MemberExpression" || node.computed) return null;
  const { object, property } = node;
  return object.type === "Identifier" && object.name === owner && property.type === "Identifier"
    ? property.name
    : null;
}

function valueOf(node: AnyNode, constants: ReadonlyMap<string, unknown>): unknown {
  switch (node.type) {
    case "Literal":
      return node.regex || node.bigint ? undefined : node.value;
    case "Identifier": {
      // Only text: objects that name each other can double in size with every line.
      const value = constants.get(node.name);
      return typeof value === "string" ? value : undefined;
    }
    case "TemplateLiteral":
      return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : undefined;
    case "TaggedTemplateExpression":
      return memberOf("String", node.tag) === "raw" && node.quasi.expressions.length === 0
        ? node.quasi.quasis[0]?.value.raw
        : undefined;
    case "ArrayExpression":
      return node.elements.map((element) => element && valueOf(element, constants));
    case "ObjectExpression":
      return Object.fromEntries(
        node.properties.flatMap((property) => {
          if (property.type !== "Property" || property.computed) return [];
          const key =
            property.key.type === "Identifier" ? property.key.name : valueOf(property.key, constants);
          return [[String(key), valueOf(property.value, constants)]];
        }),
      );
    default:
      return undefined;
  }
}
