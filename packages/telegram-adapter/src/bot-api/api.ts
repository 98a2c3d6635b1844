import { get as httpGet, type IncomingMessage } from "node:http";
import { get as httpsGet } from "node:https";
import { buffer } from "node:stream/consumers";
import type { ApiMethods } from "@grammyjs/types";
import { Telegram, TelegramError } from "telegraf";
import type { Connection } from "../options.js";
import { BotApiError, kindOfRefusal } from "./errors.js";
import { createMask } from "./masking.js";
import { watchSilence } from "./silence.js";

/** A file in a payload. Make one with `upload`. */
interface Upload {
  source: Buffer;
  filename: string;
}

type Methods = ApiMethods<Upload>;
export type Method = keyof Methods;
export type Payload<M extends Method> = Parameters<Methods[M]>[0] extends undefined
  ? Record<string, never>
  : NonNullable<Parameters<Methods[M]>[0]>;
export type Result<M extends Method> = ReturnType<Methods[M]>;

export type Call = <M extends Method>(
  method: M,
  payload: Payload<M>,
  options?: { signal?: AbortSignal; timeoutMs?: number },
) => Promise<Result<M>>;

/** The Bot API with no pacing and no retries. Every failure is a `BotApiError`. */
export interface BotApi {
  call: Call;
  /** Telegram gives bots files of up to 20 MB. */
  download(fileId: string): Promise<Buffer>;
  /** Ends the calls in flight. */
  close(): void;
}

const CALL_TIMEOUT_MS = 10_000;
/** A call that takes longer raises the question of an outage. After one, calls in flight get this much more. */
const PROMPT_ANSWER_MS = 1000;
const TRANSFER_TIMEOUT_MS = 300_000;
const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH/;

export function upload(bytes: Uint8Array, fileName: string): Upload {
  return {
    // telegraf leaves out a plain Uint8Array, and puts the name into a header unescaped.
    source: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength),
    filename: fileName.replace(/["\\\p{Cc}]/gu, "_"),
  };
}

const isUpload = (value: unknown): boolean =>
  typeof value === "object" &&
  value !== null &&
  ("source" in value || ("media" in value && isUpload(value.media)));

export const hasUpload = (payload: object): boolean => Object.values(payload).flat().some(isUpload);

/** Beside a file, telegraf drops any plain object that is not already JSON. */
function asForm(payload: object): object {
  const isPlain = (value: unknown): boolean =>
    typeof value === "object" && value !== null && !Array.isArray(value) && !isUpload(value);
  return Object.fromEntries(
    Object.entries(payload)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, isPlain(value) ? JSON.stringify(value) : value]),
  );
}

export function createBotApi({
  token,
  apiRoot = "https://api.telegram.org",
  agent,
  secrets = [],
}: Connection): BotApi {
  const tokenSecret = token.replace(/^\d+:/, "");
  const mask = createMask([tokenSecret, ...secrets]);
  const root = apiRoot.replace(/\/*$/, "/");
  const client = new Telegram(token, { apiRoot: root }) as unknown as {
    options: Pick<Connection, "agent">;
    callApi(method: string, payload: object, options: { signal: AbortSignal }): Promise<unknown>;
  };
  // The constructor would drop it for an `http://` root.
  if (agent) client.options.agent = agent;
  /** With the time that each call is allowed. */
  const inFlight = new Map<AbortController, number>();
  let closed = false;

  const suspectOutage = watchSilence(
    (timeoutMs) => call("getMe", {}, { timeoutMs }),
    () => {
      // A transfer can itself be what made Telegram seem silent.
      for (const [controller, timeoutMs] of inFlight)
        if (timeoutMs < TRANSFER_TIMEOUT_MS)
          setTimeout(() => controller.abort("the call fell into an outage"), PROMPT_ANSWER_MS).unref();
    },
  );

  function translate(method: string, error: unknown): BotApiError {
    const clean = (text: string): string => text.replaceAll(tokenSecret, "[token]");
    if (error instanceof TelegramError) {
      const { retry_after = 1, migrate_to_chat_id } = error.parameters ?? {};
      const description = clean(error.description || `HTTP ${error.code}`);
      return new BotApiError(kindOfRefusal(error.code, description), method, description, {
        retryAfterMs: retry_after * 1000,
        migratedTo: migrate_to_chat_id,
      });
    }
    const { message, code = "" } = error as NodeJS.ErrnoException;
    return new BotApiError(
      NEVER_CONNECTED.test(code) ? "unreachable" : "unconfirmed",
      method,
      clean(message),
    );
  }

  async function guarded<T>(
    method: string,
    { signal, timeoutMs }: { signal?: AbortSignal; timeoutMs: number },
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController();
    const abort = (): void => controller.abort("no answer in time");
    const timer = setTimeout(abort, timeoutMs);
    const doubt = timeoutMs === CALL_TIMEOUT_MS ? setTimeout(suspectOutage, PROMPT_ANSWER_MS) : undefined;
    signal?.addEventListener("abort", abort);
    inFlight.set(controller, timeoutMs);
    try {
      if (closed || signal?.aborted) throw new Error("stopped");
      return await work(controller.signal);
    } catch (error) {
      if (closed || signal?.aborted) throw new BotApiError("stopped", method, "ccgram is stopping");
      if (controller.signal.aborted)
        throw new BotApiError("unconfirmed", method, String(controller.signal.reason));
      throw translate(method, error);
    } finally {
      clearTimeout(timer);
      clearTimeout(doubt);
      signal?.removeEventListener("abort", abort);
      inFlight.delete(controller);
    }
  }

  const call: Call = (method, payload, options) => {
    const uploads = hasUpload(payload);
    const timeoutMs = options?.timeoutMs ?? (uploads ? TRANSFER_TIMEOUT_MS : CALL_TIMEOUT_MS);
    return guarded(method, { signal: options?.signal, timeoutMs }, (signal) =>
      client.callApi(method, uploads ? asForm(mask(payload)) : mask(payload), { signal }),
    ) as Promise<Result<typeof method>>;
  };

  return {
    call,
    async download(fileId) {
      const file = await call("getFile", { file_id: fileId });
      const url = `${root}file/bot${token}/${file.file_path}`;
      return guarded("download", { timeoutMs: TRANSFER_TIMEOUT_MS }, async (signal) => {
        const response = await new Promise<IncomingMessage>((resolve, reject) => {
          const request = url.startsWith("https:")
            ? httpsGet(url, { agent, signal }, resolve)
            : httpGet(url, { agent, signal }, resolve);
          request.on("error", reject);
        });
        const body = await buffer(response);
        if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode}`);
        return body;
      });
    },
    close() {
      closed = true;
      for (const controller of inFlight.keys()) controller.abort();
    },
  };
}
