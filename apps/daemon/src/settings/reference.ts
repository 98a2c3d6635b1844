import { FLAGS } from "./flags.js";
import { RETIRED } from "./retired.js";
import { SECTIONS } from "./schema.js";

const flags: Record<string, string | undefined> = { ...FLAGS, CCGRAM_DIR: "--config-dir" };

function nameCell(name: string): string {
  const flag = flags[name]?.split(" ")[0];
  return flag ? `\`${name}\`, \`${flag}\`` : `\`${name}\``;
}

const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** docs/settings.md */
export function referencePage(): string {
  const sections = Object.entries(SECTIONS).map(([title, settings]) => {
    const rows = Object.entries(settings).map(([name, { info }]) => [
      nameCell(name),
      info.allowed,
      info.fallback ? `\`${info.fallback}\`` : "",
      info.about,
    ]);
    return `## ${title}\n\n${table(["Setting", "Value", "Default", "Meaning"], rows)}`;
  });
  const retired = Object.entries(RETIRED).map(([name, reason]) => [nameCell(name), reason]);
  return `# Settings

<!-- Generated from apps/daemon/src/settings/schema.ts by \`npx vitest run apps/daemon/src/settings -u\`. -->

The first of these that defines a setting wins, and an empty value means the default:

1. a flag of \`ccgram run\`
2. the environment
3. the file given with \`--env-file\`
4. \`~/.ccgram/.env\` (\`$CCGRAM_DIR/.env\`), which \`ccgram setup\` writes

\`./.env\` is not read, since any cloned repository could then take over the bot. A file may have comments, quotes,
\`export\`, \`\${NAME}\`, Windows line ends and a byte-order mark. A relative path in it starts from the file's folder.
A value that holds \`#\` needs quotes around all of it. True is \`1\`, \`true\`, \`yes\` or \`on\`, in any case.

A wrong value stops the daemon with the setting's name and what is allowed; \`ccgram run --check\` tries that without
starting. What is read from a file is not passed to your terminals, except the three settings that locate a
multiplexer's socket. The bot token and the \`CCGRAM_…_API_KEY\` settings never are.

${sections.join("\n\n")}

## Settings of the original that have no effect

Each is accepted, and named once at start-up.

${table(["Setting", "Why"], retired)}
`;
}

/** .env.example */
export function exampleFile(): string {
  const sections = Object.entries(SECTIONS).map(([title, settings]) => {
    const entries = Object.entries(settings)
      .filter(([name]) => name !== "CCGRAM_DIR")
      .map(([name, { info }]) => {
        const allowed = info.allowed === "text" ? "" : `# Value: ${info.allowed}\n`;
        return `# ${info.about}\n${allowed}#${name}=${info.fallback ?? ""}`.replaceAll("`", "");
      });
    return `## ${title}\n\n${entries.join("\n\n")}`;
  });
  return `# Copy to ~/.ccgram/.env and remove the # before what you need, or run \`ccgram setup\`.\n\n${sections.join("\n\n")}\n`;
}
