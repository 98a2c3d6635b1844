const ROOT_FOLDER = /^(bin|boot|dev|etc|home|lib|mnt|opt|proc|root|srv|sys|tmp|usr|var|Users|Volumes)$/;

/** The command that a `message.send` runs in its agent. `/tmp/a.log is empty` starts with a path, so it is a prompt. */
export function commandOf(prompt: {
  text: string;
  literal?: boolean;
}): { type: "slash"; name: string } | { type: "bang" } | null {
  if (prompt.literal) return null;
  if (/^!\s*\S/.test(prompt.text)) return { type: "bang" };
  const name = /^\/([\p{L}\p{N}_][\p{L}\p{N}_:-]*)(?=\s|$)/u.exec(prompt.text)?.[1];
  return name === undefined || ROOT_FOLDER.test(name) ? null : { type: "slash", name };
}
