export interface Marker {
  name: string;
  argument: string | undefined;
}

export const DEFAULT_COMMAND = "touch made.txt && echo created";

/** The `[[name]]` and `[[name:argument]]` markers of a prompt, in order. */
export function markersIn(prompt: string): Marker[] {
  return [...prompt.matchAll(/\[\[([a-z-]+)(?::(.*?))?\]\]/gs)].map(([, name = "", argument]) => ({
    name,
    argument,
  }));
}

/** The reply to a prompt that has no markers. */
export const acknowledge = (prompt: string): string => `Noted (${prompt.length} characters).`;
