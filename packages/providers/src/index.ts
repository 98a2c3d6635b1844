import type { Provider } from "@ccgram/session-core/ports";
import { createAntigravityProvider } from "./antigravity/index.js";
import { createClaudeProvider } from "./claude/index.js";
import { createCodexProvider } from "./codex/index.js";
import { createGeminiProvider } from "./gemini/index.js";
import { createPiProvider } from "./pi/index.js";
import type { ProviderSettings } from "./shared/settings.js";
import { createShellProvider } from "./shell/index.js";

export type { ProviderSettings };

/** A new agent is one folder and one line here. Menus show them in this order. */
const FACTORIES: readonly ((settings: ProviderSettings) => Provider)[] = [
  createClaudeProvider,
  createCodexProvider,
  createGeminiProvider,
  createPiProvider,
  createAntigravityProvider,
  createShellProvider,
];

/** Every agent that ccgram knows, and the plain shell. Nothing is read or written until one is used. */
export function createProviders(settings: ProviderSettings): Provider[] {
  return FACTORIES.map((create) => create(settings));
}
