import { basename, dirname, join } from "node:path";
import type { Command } from "@ccgram/protocol";
import * as z from "zod";
import { findFiles, readEnd } from "./files.js";

/** Built-in commands from `{ name: description }`. A name that ends in `*` opens a picker. */
export function builtinCommands(descriptions: Readonly<Record<string, string>>): Command[] {
  return Object.entries(descriptions).map(([name, description]) => ({
    name: name.replace(/\*$/, ""),
    description,
    source: "builtin",
    picker: name.endsWith("*"),
  }));
}

const FrontMatter = z
  .object({
    name: z.string().optional().catch(undefined),
    description: z.string().optional().catch(undefined),
    "user-invocable": z.boolean().optional().catch(undefined),
  })
  .catch({});

async function readMarkdown(path: string): Promise<z.infer<typeof FrontMatter> & { description: string }> {
  // In a bundle, a CommonJS package has only its default export.
  const { parseDocument } = (await import("yaml")).default;
  // YAML takes neither a bare CR for a line's end nor a no-break space for a space.
  const text = (await readEnd(path, "head", 16 * 1024)).replace(/\r\n?/g, "\n").replace(/\p{Zs}/gu, " ");
  const [block = "", yaml = ""] =
    /^---[ \t]*\n([^]*?)^---[ \t]*$/m.exec(text.startsWith("---") ? text : "") ?? [];
  // Hand-written front matter is often not quite YAML, so each key is taken from what did parse.
  const document = parseDocument(yaml);
  const matter = FrontMatter.parse(
    Object.fromEntries(["name", "description", "user-invocable"].map((key) => [key, document.get(key)])),
  );
  const firstLine = /[^\s#].*/.exec(text.slice(block.length))?.[0] ?? "";
  return { ...matter, description: (matter.description ?? firstLine).replace(/\s+/g, " ").trim() };
}

/** `<folder>/<name>/SKILL.md`, unless it says `user-invocable: false`. */
export async function skillsIn(folder: string, prefix = ""): Promise<Command[]> {
  const skills: Command[] = [];
  for (const file of await findFiles(folder, "*/SKILL.md")) {
    const skill = await readMarkdown(join(folder, file));
    if (skill["user-invocable"] === false) continue;
    const name = skill.name && !/\s/.test(skill.name) ? skill.name : basename(dirname(file));
    skills.push({ name: prefix + name, description: skill.description, source: "skill", picker: false });
  }
  return skills;
}

/** A command for each file: `<folder>/spec/work.md` is `spec:work`. */
export async function commandsIn(
  folder: string,
  pattern = "**/*.md",
  describe = async (path: string): Promise<string> => (await readMarkdown(path)).description,
): Promise<Command[]> {
  const commands: Command[] = [];
  for (const file of await findFiles(folder, pattern)) {
    const name = file.replace(/\.\w+$/, "").replaceAll("/", ":");
    commands.push({
      name,
      description: await describe(join(folder, file)),
      source: "command",
      picker: false,
    });
  }
  return commands;
}

/** One list in which the first use of a name wins. */
export async function mergeCommands(...lists: (Command[] | Promise<Command[]>)[]): Promise<Command[]> {
  const byName = new Map<string, Command>();
  for (const command of (await Promise.all(lists.map(async (list) => list))).flat()) {
    if (!byName.has(command.name)) byName.set(command.name, command);
  }
  return [...byName.values()];
}
