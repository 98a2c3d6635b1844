import type { Assist } from "@ccgram/session-core/ports";
import * as z from "zod";
import type { Service } from "./service.js";

const MAX_AUDIO_BYTES = 25 * 1024 * 1024;
const Transcription = z.object({ text: z.string() });

export function transcriber(service: Service, language?: string | null): Assist["transcribe"] {
  return async ({ bytes, fileName, mime }) => {
    if (bytes.length > MAX_AUDIO_BYTES) throw new Error("The recording is larger than 25 MB.");
    // Services go by the extension, and not all know the ones that Telegram uses for Ogg.
    const file = new File([bytes as Uint8Array<ArrayBuffer>], fileName.replace(/\.(oga|opus)$/i, ".ogg"), {
      type: mime,
    });
    const text = await service(async (client, model, signal) => {
      const body = { file, model, ...(language && { language }) };
      const answer = Transcription.safeParse(await client.audio.transcriptions.create(body, { signal }));
      if (!answer.success) throw new Error("the answer holds no text.");
      return answer.data.text.trim();
    });
    if (text === "") throw new Error("No speech was heard in the recording.");
    return text;
  };
}
