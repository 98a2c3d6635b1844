import type { Page } from "@ccgram/world/browser";

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const conversation = (page: Page) => page.getByRole("region", { name: "Conversation" });
export const composer = (page: Page) => page.getByRole("textbox", { name: "Message" });

export async function send(page: Page, text: string) {
  await composer(page).fill(text);
  await button(page, "Send").click();
}

/** Waits for a reply, and not for a prompt that holds the same words. */
export const reply = (page: Page, text: string) =>
  conversation(page).locator(".agent .markdown", { hasText: text }).last().waitFor();

export const terminalShows = (page: Page, text: string | RegExp) =>
  page.locator(".xterm-rows", { hasText: text }).waitFor();

export async function openTerminal(page: Page) {
  await button(page, "Terminal").click();
  // The keys work once the terminal is connected.
  await button(page, "Escape").click({ trial: true });
  await button(page, "Type").click();
}

export const overflowsSideways = (page: Page) =>
  page.evaluate(`[document.documentElement, ...document.querySelectorAll("#root, .scroll, .dock")]
    .some((box) => box.scrollWidth > box.clientWidth)`);
