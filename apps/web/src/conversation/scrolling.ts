export interface Scrolling {
  toEnd(): void;
  close(): void;
}

interface ScrollListener {
  onNearStart(): void;
  onAwayFromEnd(isAway: boolean): void;
}

const END_PX = 24;
const AWAY_PX = 400;
const NEAR_START_PX = 1500;

/**
 * Keeps a conversation at its end while the reader is there, and otherwise keeps what they read in place as
 * messages arrive above and below. Safari's own scroll anchoring cannot be relied on for that.
 */
export function followScrolling(
  frame: HTMLElement,
  content: HTMLElement,
  listener: ScrollListener,
): Scrolling {
  let isAtEnd = true;
  let lastTop = 0;
  let anchor: { element: Element; offset: number } | undefined;
  const offsetOf = (element: Element): number =>
    element.getBoundingClientRect().top - content.getBoundingClientRect().top;

  function keepAnchor(): void {
    if (isAtEnd || !anchor?.element.isConnected) return;
    const shift = offsetOf(anchor.element) - anchor.offset;
    if (Math.abs(shift) >= 1) frame.scrollTop += shift;
  }

  function look(): void {
    const left = frame.scrollHeight - frame.scrollTop - frame.clientHeight;
    isAtEnd = left < END_PX || (isAtEnd && frame.scrollTop >= lastTop);
    lastTop = frame.scrollTop;
    const { top } = frame.getBoundingClientRect();
    const firstShown = (elements: Iterable<Element>): Element | undefined =>
      [...elements].find((element) => element.getBoundingClientRect().bottom > top);
    const element = firstShown(firstShown(content.getElementsByClassName("block"))?.children ?? []);
    anchor = element && { element, offset: offsetOf(element) };
    listener.onAwayFromEnd(!isAtEnd && left > AWAY_PX);
    if (frame.scrollTop < NEAR_START_PX) listener.onNearStart();
  }

  function settle(): void {
    if (isAtEnd) frame.scrollTop = frame.scrollHeight;
    keepAnchor();
    look();
  }

  const listening = new AbortController();
  frame.addEventListener(
    "scroll",
    () => {
      keepAnchor();
      look();
    },
    listening,
  );
  // What the reader unfolds opens downwards, even at the end.
  frame.addEventListener(
    "click",
    ({ target }) => {
      if ((target as Element).closest("summary")) isAtEnd = false;
    },
    listening,
  );
  const sizes = new ResizeObserver(settle);
  sizes.observe(frame);
  sizes.observe(content);
  return {
    toEnd() {
      isAtEnd = true;
      settle();
    },
    close() {
      listening.abort();
      sizes.disconnect();
    },
  };
}
