import type { Assist } from "@ccgram/session-core/ports";
import { proxyFetch } from "../proxy.js";
import type { Settings } from "../settings/schema.js";
import { createRedactor } from "../settings/secrets.js";

/** Undefined, and nothing loaded, when no service is set. */
export async function assistOf(settings: Settings): Promise<Assist | undefined> {
  if (!settings.CCGRAM_LLM_PROVIDER && !settings.CCGRAM_WHISPER_PROVIDER && !settings.CCGRAM_TTS_PROVIDER)
    return;
  await proxyFetch(settings);
  const { createAssist } = await import("@ccgram/assist");
  const { transcribe, speak, suggestCommand } = createAssist({
    keys: settings,
    commands: {
      provider: settings.CCGRAM_LLM_PROVIDER,
      apiKey: settings.CCGRAM_LLM_API_KEY,
      baseUrl: settings.CCGRAM_LLM_BASE_URL,
      model: settings.CCGRAM_LLM_MODEL,
      timeoutMs: settings.CCGRAM_LLM_TIMEOUT * 1000,
      temperature: settings.CCGRAM_LLM_TEMPERATURE,
    },
    transcription: {
      provider: settings.CCGRAM_WHISPER_PROVIDER,
      apiKey: settings.CCGRAM_WHISPER_API_KEY,
      baseUrl: settings.CCGRAM_WHISPER_BASE_URL,
      model: settings.CCGRAM_WHISPER_MODEL,
      language: settings.CCGRAM_WHISPER_LANGUAGE,
      timeoutMs: settings.CCGRAM_WHISPER_TIMEOUT * 1000,
    },
    speech: {
      provider: settings.CCGRAM_TTS_PROVIDER,
      apiKey: settings.CCGRAM_TTS_API_KEY,
      baseUrl: settings.CCGRAM_TTS_BASE_URL,
      model: settings.CCGRAM_TTS_MODEL,
      timeoutMs: settings.CCGRAM_TTS_TIMEOUT * 1000,
      voice: settings.CCGRAM_TTS_VOICE,
    },
  });
  // Replies and terminal output go to another company, and may hold a settings file that was printed.
  const redact = createRedactor({ settings });
  return {
    transcribe,
    speak: speak && ((text) => speak(redact(text))),
    suggestCommand:
      suggestCommand &&
      ((request) => suggestCommand({ ...request, recentOutput: redact(request.recentOutput) })),
  };
}
