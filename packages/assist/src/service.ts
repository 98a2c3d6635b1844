import type { OpenAI } from "openai";
import { withDeadline } from "./deadline.js";
import { DEFAULT_TIMEOUT_MS, type AssistOptions, type ServiceOptions, type Vendor } from "./options.js";

const MAX_REASON_LENGTH = 300;

/** Runs one request against an OpenAI-compatible service. */
export type Service = <T>(
  request: (client: OpenAI, model: string, signal: AbortSignal) => Promise<T>,
) => Promise<T>;

interface ServiceSetup {
  /** Starts an error message, as in "Transcription failed". */
  task: string;
  /** The setting that holds its key. */
  keySetting: string;
  vendor: Vendor;
  options: ServiceOptions<string>;
  keys: AssistOptions["keys"];
}

/** The deepest cause says most: "connect ECONNREFUSED" rather than "Connection error". */
export function deepestReason(error: unknown): string {
  if (!(error instanceof Error)) return "an unknown error.";
  return (error.cause instanceof Error && deepestReason(error.cause)) || error.message;
}

export function createService({ task, keySetting, vendor, options, keys = {} }: ServiceSetup): Service {
  // OpenAI's key also serves a gateway that the user named, but never goes to another vendor.
  const sharedKey = vendor.keyName && (keys[vendor.keyName] || (options.baseUrl && keys.OPENAI_API_KEY));
  const key = options.apiKey || sharedKey || null;
  const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;

  function explain(error: unknown): string {
    const status = error instanceof Error && "status" in error ? error.status : null;
    // The body of this answer quotes part of the key.
    if (status === 401) return `the service refused the key. Check ${keySetting}.`;
    const reason = key === null ? deepestReason(error) : deepestReason(error).replaceAll(key, "[key]");
    return reason
      .replace(/\/\/[^/\s]*@/g, "//")
      .replace(/\s+/g, " ")
      .slice(0, MAX_REASON_LENGTH);
  }

  return async (request) => {
    if (key === null && vendor.keyName !== null && !options.baseUrl) {
      throw new Error(`${task} needs a key. Set ${keySetting} or ${vendor.keyName}.`);
    }
    const { OpenAI } = await import("openai");
    try {
      // What is not given here, the client would take from the process's environment.
      const client = new OpenAI({
        baseURL: options.baseUrl || vendor.baseUrl,
        apiKey: key ?? "none",
        adminAPIKey: null,
        organization: null,
        project: null,
        logLevel: "off",
        maxRetries: 1,
        timeout: 2 * timeoutMs,
      });
      return await withDeadline(timeoutMs, (signal) =>
        request(client, options.model || vendor.model, signal),
      );
    } catch (error) {
      // No `cause`: a log would print it, and it can hold the key.
      throw new Error(`${task} failed: ${explain(error)}`);
    }
  };
}
