import { buffer } from "node:stream/consumers";
import type { Assist } from "@ccgram/session-core/ports";
import { withDeadline } from "./deadline.js";
import { deepestReason, type Service } from "./service.js";

/** OpenAI's limit for one request. */
const MAX_CHARACTERS = 4096;

/** A long reply is read up to the last sentence that fits. */
function spokenPart(text: string): string {
  const whole = text.trim();
  if (whole === "") throw new Error("There is nothing to read aloud.");
  if (whole.length <= MAX_CHARACTERS) return whole;
  const start = whole.slice(0, MAX_CHARACTERS).replace(/\p{Cs}$/u, "");
  return /^.{2048,}[.!?。\n]/s.exec(start)?.[0] ?? start;
}

export function openAiSpeaker(service: Service, voice?: string | null): Assist["speak"] {
  return async (text) => {
    const input = spokenPart(text);
    return service(async (client, model, signal) => {
      const body = { model, input, voice: voice || "alloy", response_format: "opus" } as const;
      const bytes = new Uint8Array(await (await client.audio.speech.create(body, { signal })).arrayBuffer());
      if (bytes.length === 0) throw new Error("the answer holds no sound.");
      return { bytes, fileName: "reply.ogg" };
    });
  };
}

export function edgeSpeaker(timeoutMs: number, voice?: string | null): Assist["speak"] {
  return async (text) => {
    // The library puts the text into SSML as it is.
    const ssml = spokenPart(text)
      .replace(/\p{Cc}/gu, " ")
      .replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    try {
      const { createEdgeClient, OUTPUT_FORMAT } = await import("./edge-client.js");
      const bytes = await withDeadline(
        timeoutMs,
        (signal) =>
          new Promise<Buffer>((resolve, reject) => {
            const edge = createEdgeClient(reject);
            signal.addEventListener("abort", () => edge.close());
            edge
              .setMetadata(
                voice || "en-US-EmmaMultilingualNeural",
                OUTPUT_FORMAT.AUDIO_24KHZ_48KBITRATE_MONO_MP3,
              )
              .then(() => buffer(edge.toStream(ssml).audioStream))
              .then(resolve, reject);
          }),
      );
      if (bytes.length === 0) throw new Error("the answer holds no sound.");
      return { bytes, fileName: "reply.mp3" };
    } catch (error) {
      throw new Error(`Edge speech failed: ${deepestReason(error)}`);
    }
  };
}
