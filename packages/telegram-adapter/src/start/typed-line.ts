/** `<agent>[:<mode>] <project> [@branch] <instruction>`, before any of it is checked. */
export interface TypedLine {
  agent: string;
  mode: string | null;
  project: string | null;
  branch: string | null;
  instruction: string;
  /** The instruction if `project` turns out to be its first word. */
  instructionWithProject: string;
}

/** Phones turn straight quotes into curly ones. */
const WORD = /^(?:["“]([^"”\n]+)["”]|(\S+))(?:\s+|$)/;

export function parseTypedLine(text: string): TypedLine | null {
  const head = /^\s*([a-z]+)(?::(\S+))?(?:\s+|$)/i.exec(text);
  if (!head?.[1]) return null;
  const afterAgent = text.slice(head[0].length);
  const word = afterAgent.startsWith("@") ? null : WORD.exec(afterAgent);
  const afterProject = afterAgent.slice(word?.[0].length ?? 0);
  const branch = /^@(\S+)\s*/.exec(afterProject);
  const instruction = afterProject.slice(branch?.[0].length ?? 0).trimEnd();
  return {
    agent: head[1].toLowerCase(),
    mode: head[2]?.toLowerCase() ?? null,
    project: word?.[1] ?? word?.[2] ?? null,
    branch: branch?.[1] ?? null,
    instruction,
    instructionWithProject: word ? afterAgent.trimEnd() : instruction,
  };
}
