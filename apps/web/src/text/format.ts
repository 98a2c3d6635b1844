const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["m", 60_000],
] as const;

export function ago(time: string | number): string {
  const elapsedMs = Date.now() - new Date(time).getTime();
  const unit = UNITS.find(([, ms]) => elapsedMs >= ms);
  return unit ? `${Math.floor(elapsedMs / unit[1])}${unit[0]} ago` : "just now";
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1) || path;

export const shortPath = (path: string, home: string | undefined): string =>
  home && `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;
