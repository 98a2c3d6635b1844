/** Each rule gets the words of one simple command. A name counts anywhere, as after `sudo` or `xargs`. */
const RULES: ((has: (word: RegExp) => boolean) => boolean)[] = [
  (has) => has(/^rm$/) && has(/^(-[a-z]*r[a-z]*|--r[a-z]*|sudo|doas|xargs|find)$/i),
  (has) => has(/^(dd|mkfs(\..+)?|wipefs|shred|shutdown|reboot|halt|poweroff|killall|pkill)$/),
  (has) => has(/^kill$/) && has(/^(-9|-?(sig)?kill)$/i) && has(/^-(9|s|n|(sig)?kill)$/i),
  (has) => has(/^chmod$/) && has(/^([0-7]?777|(a|ugo)[+=]rwx)$/),
  (has) => has(/^find$/) && has(/^-delete$/),
  (has) => has(/^git$/) && has(/^reset$/) && has(/^--hard$/),
  (has) => has(/^git$/) && has(/^(push|clean)$/) && has(/^(-[a-z]*f[a-z]*|--force.*|\+.+)$/),
];

const PATTERNS = [
  /(>\|?|\btee( -a)?) ?\/dev\/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|mapper)/,
  /\b(drop (table|database|schema)|truncate table)\b/i,
  /\| ?(sudo )?(ba|z)?sh\b/,
];

/** Whether a command deserves a second look. It catches mistakes; it cannot see through a disguise. */
export function isDangerous(command: string): boolean {
  const plain = command.replace(/\\\n/g, " ").replace(/["'\\]/g, "");
  const oneLine = plain.replace(/\s+/g, " ");
  if (PATTERNS.some((pattern) => pattern.test(oneLine))) return true;
  return plain.split(/[;&|\n()`]/).some((part) => {
    const words = part.split(/\s+/).map((word) => word.replace(/^\/(usr\/)?s?bin\//, ""));
    return RULES.some((rule) => rule((pattern) => words.some((word) => pattern.test(word))));
  });
}
