// Like endpoints.ts, this file needs no zod, so a browser that imports these values loads no schema.

/** The pane that a session is pinned to. */
export const MAIN_PANE = "p0";

/** The most that a JSON body or an inbound frame may hold. */
export const MAX_JSON_BYTES = 131_072;

export const MAX_UPLOAD_BYTES = 20 * 1024 * 1024;
/** Of a prompt, a paste or a command. */
export const MAX_TEXT_BYTES = 65_536;
/** In one `message.send`. */
export const MAX_ATTACHED_FILES = 10;
/** In one `terminal.key`. */
export const MAX_KEYS = 32;
