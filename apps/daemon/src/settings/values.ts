import * as z from "zod";

/** A kind of value, read from text. `allowed` completes the sentence "It must be …". */
export interface Kind<T> {
  schema: z.ZodType<T, string>;
  allowed: string;
  /** `~` and relative paths are resolved before the schema sees them. */
  paths?: "one" | "list";
}

/** `read` gives undefined for a value that is not allowed. */
function kind<T>(allowed: string, read: (text: string) => T | undefined): Kind<T> {
  const schema = z.string().transform((input, context): T => {
    const value = read(input);
    if (value === undefined) context.issues.push({ code: "custom", message: allowed, input });
    return value as T;
  });
  return { schema, allowed };
}

const every = <T>(values: (T | undefined)[]): T[] | undefined =>
  values.length === 0 || values.includes(undefined) ? undefined : (values as T[]);

const alternatives = (names: readonly string[]): string =>
  `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;

export const text = kind("text", (value) => value);
export const path: Kind<string> = { ...text, allowed: "a path", paths: "one" };
export const pathList: Kind<string[]> = {
  ...kind("folders, separated by colons", (value) => value.split(":")),
  paths: "list",
};

const items = (value: string): string[] =>
  value
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);

export const list = kind("a list, separated by commas", items);

/** A tunnel prints its whole address, and people paste that. */
export const hosts = kind("host names, separated by commas", (value) =>
  items(value).map((item) => item.replace(/^https?:\/\/|\/+$/gi, "")),
);

export const yesOrNo = kind("true or false", (value) => {
  if (/^(1|true|yes|on)$/i.test(value)) return true;
  return /^(0|false|no|off)$/i.test(value) ? false : undefined;
});

export function oneOf<const T extends string>(names: readonly T[], aliases: Record<string, T> = {}): Kind<T> {
  const known = new Map([...names.map((name) => [name, name] as const), ...Object.entries(aliases)]);
  return kind(alternatives(names), (value) => known.get(value.toLowerCase()));
}

export function someOf<const T extends string>(names: readonly T[]): Kind<T[]> {
  return kind(`any of ${names.join(", ")}, separated by commas`, (value) =>
    every(items(value.toLowerCase()).map((item) => names.find((name) => name === item))),
  );
}

function numeric(noun: string, pattern: RegExp, min: number, max: number): Kind<number> {
  return kind(`${noun} from ${min} to ${max}`, (value) =>
    pattern.test(value) && Number(value) >= min && Number(value) <= max ? Number(value) : undefined,
  );
}

export const number = (min: number, max: number): Kind<number> =>
  numeric("a number", /^\d*\.?\d+$/, min, max);
export const wholeNumber = (min: number, max: number): Kind<number> =>
  numeric("a whole number", /^\d+$/, min, max);
export const port = wholeNumber(0, 65535);

export function url(...schemes: string[]): Kind<string> {
  return kind(
    `an address that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`,
    (value) =>
      URL.canParse(value) && schemes.includes(new URL(value).protocol.slice(0, -1))
        ? value.replace(/\/+$/, "")
        : undefined,
  );
}

/** Telegram opens a Mini App only over HTTPS, and the console's files are at the root of its site. */
export const httpsSite = kind("an https:// address with no path", (value) =>
  /^https:\/\/[^/?#@]+\/*$/i.test(value) && URL.canParse(value) ? new URL(value).origin : undefined,
);

export const proxy = kind("an http://, https:// or socks5:// address", (value) => {
  const address = value.includes("://") ? value : `http://${value}`;
  return /^(https?|socks(5h?)?):/.test(address) && URL.canParse(address) ? address : undefined;
});

export const botToken = kind(
  "the token from @BotFather, such as 123456:ABC-def",
  (value) => /^(?:bot)?(\d+:[\w-]+)$/.exec(value)?.[1],
);

/** Chat apps wrap numbers in direction marks, and typeset the minus. */
const pasted = (value: string): string => value.replace(/\p{Cf}/gu, "").replace(/[\p{Pd}−]/gu, "-");

export const userIds = kind("numeric user ids, separated by commas (`ccgram setup` finds yours)", (value) =>
  every(
    pasted(value)
      .replace(/\b(user[ _]?)?id\s*[:=]?/gi, " ")
      .split(/[\s,;[\]"']+/)
      .filter(Boolean)
      .map((id) => (/^[1-9]\d{0,14}$/.test(id) ? Number(id) : undefined)),
  ),
);

export const chatId = kind("a chat's numeric id", (value) =>
  /^-?[1-9]\d{0,14}$/.test(pasted(value)) ? Number(pasted(value)) : undefined,
);

/** The Bot API shows a supergroup's own number as -(10^12 + number). Only a supergroup has topics. */
const SUPERGROUP_BASE = 1e12;

export const groupId = kind(
  "a group id such as -1001234567890, or a link to one of its messages",
  (value) => {
    const [, linked, bare] =
      /^(?:(?:https?:\/\/)?t\.me\/c\/(\d+)\b.*|(?:.*web\.telegram\.org\/.*#|(?:chat[ _]?)?id\s*[:=]?\s*)?(-?\d+)(?:_\d+)?)$/i.exec(
        pasted(value),
      ) ?? [];
    const id = Math.abs(Number(linked ?? bare));
    if (!Number.isSafeInteger(id) || id === 0) return undefined;
    return bare?.startsWith("-100") || id > SUPERGROUP_BASE ? -id : -(SUPERGROUP_BASE + id);
  },
);

/** All that the Bot API takes. It spells them without the variation selector that keyboards add. */
const REACTIONS = (
  "👍 👎 ❤ 🔥 🥰 👏 😁 🤔 🤯 😱 🤬 😢 🎉 🤩 🤮 💩 🙏 👌 🕊 🤡 🥱 🥴 😍 🐳 ❤‍🔥 🌚 🌭 💯 🤣 ⚡ 🍌 🏆 💔 🤨 😐 🍓 🍾 " +
  "💋 🖕 😈 😴 😭 🤓 👻 👨‍💻 👀 🎃 🙈 😇 😨 🤝 ✍ 🤗 🫡 🎅 🎄 ☃ 💅 🤪 🗿 🆒 💘 🙉 🦄 😘 💊 🙊 😎 👾 🤷‍♂ 🤷 🤷‍♀ 😡"
).split(" ");

export const reaction = kind("one of Telegram's reactions, such as 👍, 👌 or ⚡", (value) =>
  REACTIONS.find((emoji) => emoji === value.replaceAll("\ufe0f", "")),
);
