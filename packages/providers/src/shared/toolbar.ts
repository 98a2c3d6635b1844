/** Every agent's toolbar: the same rows around one of its own keys. */
export function agentToolbar(...own: string[]): string[][] {
  return [["screen", "ctrlc", "live"], own, ["up", "enter", "down"], ["last", "getfile", "close"]];
}
