import type { DeskEvidence, Evidence, Post, Span } from "./evidence.js";

/** Gives a line for each breach of one promise. */
type Check = (desk: DeskEvidence, evidence: Evidence) => string[];

/** The daemon itself waits this long for an answer. */
const IN_FLIGHT_MS = 10_000;

const firstShown = ({ posts }: DeskEvidence): string[] => [...new Set(posts.flatMap(({ marks }) => marks))];

/** It got no answer, or it was the topic's last post before the daemon was killed or cut off. */
function wasInFlight(post: Post, next: Post, cuts: Span[]): boolean {
  const until = Math.min(next.atMs, post.atMs + IN_FLIGHT_MS);
  return !post.wasAnswered || cuts.some(({ fromMs, toMs }) => toMs >= post.atMs && fromMs <= until);
}

const CHECKS: Record<string, Check> = {
  "No reply is lost"(desk) {
    const shown = new Set(firstShown(desk));
    return desk.said.filter((mark) => !shown.has(mark));
  },

  "No reply is out of order or in another topic"(desk) {
    const places = new Map(desk.said.map((mark, index) => [mark, index]));
    return firstShown(desk).filter(
      (mark, index, shown) => (places.get(mark) ?? -Infinity) < (places.get(shown[index - 1] ?? "") ?? 0),
    );
  },

  "A reply repeats only when its send was in flight"({ posts }, { cuts }) {
    const lastPost = new Map<string, number>();
    return posts.flatMap(({ marks }, index) =>
      marks.filter((mark) => {
        const earlier = lastPost.get(mark);
        lastPost.set(mark, index);
        if (earlier === undefined) return false;
        const [post, next] = [posts[earlier], posts[earlier + 1]];
        return earlier === index || !post || !next || !wasInFlight(post, next, cuts);
      }),
    );
  },

  "No input is typed twice"({ submitted }) {
    return submitted.filter((text, index) => submitted.indexOf(text) < index);
  },

  "An agent gets only whole messages from its own topic"({ inputs, submitted }) {
    const own = new Set(inputs.map(({ text }) => text));
    return submitted.filter((text) => !own.has(text));
  },

  "No input is dropped in silence, or left waiting"({ inputs, submitted }) {
    const typed = new Set(submitted);
    return inputs
      .filter(({ text, told, isAcknowledged }) => !typed.has(text) && (told === null || isAcknowledged))
      .map(({ text }) => text);
  },

  "What a crash left in the input box is erased": ({ name, stashed }) => (stashed > 0 ? [name] : []),

  "Nothing is deleted": ({ missing }) => missing,
};

const STAYS_UP = "The daemon never ends by itself";

/** The promises that were broken, each with what broke it. Empty after a clean run. */
export function breaches(evidence: Evidence): Record<string, string[]> {
  const found = Object.entries(CHECKS).map(
    ([promise, check]) => [promise, evidence.desks.flatMap((desk) => check(desk, evidence))] as const,
  );
  return Object.fromEntries(
    [...found, [STAYS_UP, evidence.exits] as const].filter(([, lines]) => lines.length > 0),
  );
}
