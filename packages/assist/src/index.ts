import type { Assist } from "@ccgram/session-core/ports";
import {
  DEFAULT_TIMEOUT_MS,
  MODEL_VENDORS,
  SPEECH_VENDOR,
  TRANSCRIPTION_VENDORS,
  type AssistOptions,
} from "./options.js";
import { createService } from "./service.js";
import { edgeSpeaker, openAiSpeaker } from "./speak.js";
import { suggester } from "./suggest.js";
import { transcriber } from "./transcribe.js";

export { isDangerous } from "./dangerous.js";
export type { AssistOptions, ServiceOptions } from "./options.js";

function createTranscribe({ transcription: options, keys }: AssistOptions): Assist["transcribe"] {
  if (!options?.provider) return null;
  const vendor = TRANSCRIPTION_VENDORS[options.provider];
  const service = createService({
    task: "Transcription",
    keySetting: "CCGRAM_WHISPER_API_KEY",
    vendor,
    options,
    keys,
  });
  return transcriber(service, options.language);
}

function createSpeak({ speech: options, keys }: AssistOptions): Assist["speak"] {
  if (!options?.provider) return null;
  if (options.provider === "edge") return edgeSpeaker(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, options.voice);
  const service = createService({
    task: "Speech",
    keySetting: "CCGRAM_TTS_API_KEY",
    vendor: SPEECH_VENDOR,
    options,
    keys,
  });
  return openAiSpeaker(service, options.voice);
}

function createSuggest({ commands: options, keys }: AssistOptions): Assist["suggestCommand"] {
  if (!options?.provider) return null;
  const vendor = MODEL_VENDORS[options.provider];
  const service = createService({
    task: "The suggestion",
    keySetting: "CCGRAM_LLM_API_KEY",
    vendor,
    options,
    keys,
  });
  return suggester(service, options.temperature);
}

/** A client is loaded by the first call that needs it, and nothing is held between calls. */
export function createAssist(options: AssistOptions): Assist {
  return {
    transcribe: createTranscribe(options),
    speak: createSpeak(options),
    suggestCommand: createSuggest(options),
  };
}
