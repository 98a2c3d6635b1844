const OPENAI = "https://api.openai.com/v1";
const GROQ = "https://api.groq.com/openai/v1";

export type KeyName =
  "OPENAI_API_KEY" | "GROQ_API_KEY" | "XAI_API_KEY" | "DEEPSEEK_API_KEY" | "ANTHROPIC_API_KEY";

export interface Vendor {
  baseUrl: string;
  model: string;
  /** Null where no key is needed. */
  keyName: KeyName | null;
}

export const MODEL_VENDORS = {
  openai: { baseUrl: OPENAI, model: "gpt-5.4-nano", keyName: "OPENAI_API_KEY" },
  xai: { baseUrl: "https://api.x.ai/v1", model: "grok-3-fast", keyName: "XAI_API_KEY" },
  deepseek: { baseUrl: "https://api.deepseek.com/v1", model: "deepseek-chat", keyName: "DEEPSEEK_API_KEY" },
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    model: "claude-sonnet-4-20250514",
    keyName: "ANTHROPIC_API_KEY",
  },
  groq: { baseUrl: GROQ, model: "llama-3.3-70b-versatile", keyName: "GROQ_API_KEY" },
  ollama: { baseUrl: "http://localhost:11434/v1", model: "llama3.1", keyName: null },
} as const satisfies Record<string, Vendor>;

export const TRANSCRIPTION_VENDORS = {
  openai: { ...MODEL_VENDORS.openai, model: "whisper-1" },
  groq: { ...MODEL_VENDORS.groq, model: "whisper-large-v3" },
} as const satisfies Record<string, Vendor>;

export const SPEECH_VENDOR: Vendor = { ...MODEL_VENDORS.openai, model: "gpt-4o-mini-tts" };

/** What is left out comes from the vendor. */
export interface ServiceOptions<Provider extends string> {
  /** Null or left out: the service is off. */
  provider?: Provider | null;
  apiKey?: string | null;
  baseUrl?: string | null;
  model?: string | null;
  /** For the whole call, with its one retry. Default 60 s. */
  timeoutMs?: number;
}

export interface AssistOptions {
  /** The vendors' own keys, for a service that has no `apiKey`. */
  keys?: Partial<Record<KeyName, string | null>>;
  commands?: ServiceOptions<keyof typeof MODEL_VENDORS> & { temperature?: number };
  transcription?: ServiceOptions<keyof typeof TRANSCRIPTION_VENDORS> & { language?: string | null };
  speech?: ServiceOptions<"openai" | "edge"> & { voice?: string | null };
}

export const DEFAULT_TIMEOUT_MS = 60_000;
