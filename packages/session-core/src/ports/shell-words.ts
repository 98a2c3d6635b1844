/** One word of a command line, read alike by POSIX shells and fish. */
export function shellWord(text: string): string {
  if (/^[\w@%+=:,./-]+$/.test(text)) return text;
  // Fish reads a backslash inside single quotes as an escape, so both characters go outside them.
  return `'${text.replace(/['\\]/g, "'\\$&'")}'`;
}

/**
 * The hook command that an agent runs with the payload on standard input. `exec` keeps the agent as the
 * writer's parent, which is what proves where a hook came from.
 */
export function hookCommand(script: string, provider: string): string {
  return `exec /bin/sh ${shellWord(script)} ${provider}`;
}

/** A line for a new shell that sets `env` and then runs `command`, for backends that cannot set it themselves. */
export function launchLine(env: Readonly<Record<string, string>>, command: string | null): string {
  const exports = Object.entries(env).map(([name, value]) => `export ${name}=${shellWord(value)}`);
  return [...exports, ...(command ? [command] : [])].join("; ");
}
