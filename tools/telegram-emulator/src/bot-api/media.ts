import * as z from "zod";
import type { FileKind, StoredFile } from "../state/model.js";
import { Refusal, refuse } from "../state/refusal.js";
import { wireFileId, wireMessage } from "../state/wire.js";
import { DESTINATION, destinationOf } from "./destination.js";
import { Markup, keyboardOf } from "./keyboard.js";
import { CAPTION, EDIT, edit } from "./messages.js";
import { Flag, Int, Upload, json, method, type Context, type Method } from "./method.js";
import { formatted } from "./text.js";

const MB = 1024 * 1024;
const MAX_DOWNLOAD_BYTES = 20 * MB;
const PNG = /^\x89PNG/;
const PICTURE = /^(\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP)/s;
const VOICE = /^(OggS|ID3|\xff[\xe0-\xff]|....ftyp)/s;

const Media = z.strictObject({
  type: z.enum(["photo", "document", "audio", "video", "animation"]),
  media: z.string(),
  ...CAPTION,
});

function checkUpload(kind: FileKind, bytes: Buffer): void {
  const head = bytes.toString("latin1", 0, 24);
  if (bytes.length === 0) refuse("file must be non-empty");
  if (bytes.length > 50 * MB) throw new Refusal(413, "Request Entity Too Large");
  if (kind === "voice" && !VOICE.test(head)) refuse("a voice message must be OGG/Opus, MP3 or M4A");
  if (kind !== "photo") return;
  if (bytes.length > 10 * MB) refuse("file is too big");
  if (!PICTURE.test(head)) refuse("IMAGE_PROCESS_FAILED");
  if (!PNG.test(head) || head.length < 24) return;
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  if (width + height > 10_000 || Math.max(width / height, height / width) > 20)
    refuse("PHOTO_INVALID_DIMENSIONS");
}

/** Resolves an upload, an `attach://` name or the id of a file that Telegram has. */
function fileOf({ service, raw }: Context, kind: FileKind, given: unknown): StoredFile {
  const source =
    typeof given === "string" && given.startsWith("attach://") ? raw[given.slice("attach://".length)] : given;
  if (typeof source === "string")
    return service.files.get(source) ?? refuse("wrong file identifier/HTTP URL specified");
  if (!(source instanceof Upload)) refuse(`there is no ${kind} in the request`);
  checkUpload(kind, source.bytes);
  return service.addFile({ kind, name: source.name, bytes: source.bytes });
}

function contentOf(
  context: Context,
  { type, media, caption, caption_entities }: z.output<typeof Media>,
): ReturnType<typeof formatted> & { file: StoredFile } {
  return {
    ...formatted(context.service, "caption", caption, caption_entities),
    file: fileOf(context, type, media),
  };
}

const sendFile = (kind: FileKind): Method =>
  method(
    {
      ...DESTINATION,
      ...CAPTION,
      ...({ [kind]: z.unknown().optional() } as object),
      reply_markup: Markup,
      duration: Int.optional(),
      disable_content_type_detection: Flag,
    },
    (call, context) => {
      const { service } = context;
      const { chat, envelope } = destinationOf(service, call);
      const content = formatted(service, "caption", call.caption, call.caption_entities);
      const keyboard = keyboardOf(service, chat, call.reply_markup);
      const file = fileOf(context, kind, context.raw[kind]);
      service.flood.send(chat);
      return wireMessage(chat, service.post(chat, { ...envelope, ...content, keyboard, file }));
    },
  );

export const MEDIA_METHODS: Record<string, Method> = {
  sendPhoto: sendFile("photo"),
  sendDocument: sendFile("document"),
  sendVoice: sendFile("voice"),
  sendAudio: sendFile("audio"),
  sendVideo: sendFile("video"),
  sendAnimation: sendFile("animation"),

  sendMediaGroup: method({ ...DESTINATION, media: json(z.array(Media).min(2).max(10)) }, (call, context) => {
    const { service } = context;
    const { chat, envelope } = destinationOf(service, call);
    if (new Set(call.media.map(({ type }) => type === "document")).size > 1)
      refuse("document can't be mixed with other media types");
    const items = call.media.map((item) => contentOf(context, item));
    service.flood.send(chat, items.length);
    const media_group_id = `album${chat.messages.length}`;
    return items.map((item) =>
      wireMessage(chat, service.post(chat, { ...envelope, ...item, fields: { media_group_id } })),
    );
  }),

  editMessageMedia: method({ ...EDIT, media: json(Media) }, (call, context) =>
    edit(context.service, call, () => contentOf(context, call.media)),
  ),

  getFile: method({ file_id: z.string() }, (call, { service }) => {
    const file = service.files.get(call.file_id) ?? refuse("invalid file_id");
    if (file.size > MAX_DOWNLOAD_BYTES) refuse("file is too big");
    return {
      ...wireFileId(file),
      file_path: `${file.kind}s/${file.id}${/\.\w+$/.exec(file.name)?.[0] ?? ""}`,
    };
  }),
};
