import type { Page } from "@ccgram/world/browser";

/** Waits for the first frame in which such an element holds the text, and gives its time since the navigation. */
export function frameShowing(page: Page, selector: string, text: string): Promise<number> {
  const isShown = `[...document.querySelectorAll(${JSON.stringify(selector)})]
    .some((each) => each.textContent.includes(${JSON.stringify(text)}))`;
  return page.evaluate(`new Promise(function look(done, fail) {
    if (performance.now() > (look.deadline ??= performance.now() + 60_000)) fail(new Error(${JSON.stringify(`No "${text}" in ${selector}.`)}));
    else requestAnimationFrame(() => ${isShown} ? done(performance.now()) : look(done, fail));
  })`);
}
