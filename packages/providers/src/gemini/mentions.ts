/** Gemini rewrites an `@name` that matches any file, and attaches that file. A backslash is its own way to stop it. */
export const escapeMentions = (text: string): string => text.replace(/(?<!\\)@(?=\S)/g, "\\@");

export const unescapeMentions = (text: string): string => text.replace(/\\@(?=\S)/g, "@");
