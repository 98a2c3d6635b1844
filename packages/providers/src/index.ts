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
const AGENTS = {
  claude: createClaudeProvider,
  codex: createCodexProvider,
  gemini: createGeminiProvider,
  pi: createPiProvider,
  antigravity: createAntigravityProvider,
};
const FACTORIES = { ...AGENTS, shell: createShellProvider };

/** Each has a `CCGRAM_<NAME>_COMMAND`. */
export const AGENT_NAMES = Object.keys(AGENTS) as readonly (keyof typeof AGENTS)[];
export const PROVIDER_NAMES = Object.keys(FACTORIES) as readonly (keyof typeof FACTORIES)[];

/** Every agent that ccgram knows, and the plain shell. Nothing is read or written until one is used. */
export function createProviders(settings: ProviderSettings): Provider[] {
  return Object.values(FACTORIES).map((create) => create(settings));
}
