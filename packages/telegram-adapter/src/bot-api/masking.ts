/** Anything shorter is a placeholder for a local server, and would blot out ordinary words. */
const SHORTEST_SECRET = 20;

/**
 * An agent may print a settings file, and every member of a group would read it. The stars take the secret's
 * length, so that entities keep their offsets.
 */
export function createMask(secrets: readonly string[]): <Value>(payload: Value) => Value {
  const known = secrets.filter((secret) => secret.length >= SHORTEST_SECRET);
  const inText = (text: string): string =>
    known.reduce((rest, secret) => rest.replaceAll(secret, "*".repeat(secret.length)), text);

  function mask(value: unknown): unknown {
    if (typeof value === "string") return inText(value);
    if (Buffer.isBuffer(value)) {
      const isClean = !known.some((secret) => value.includes(secret));
      return isClean ? value : Buffer.from(inText(value.toString("latin1")), "latin1");
    }
    if (Array.isArray(value)) return value.map(mask);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, mask(field)]));
  }
  return (payload) => mask(payload) as typeof payload;
}
