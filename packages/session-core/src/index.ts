export { createSessionCore, type SessionCore, type SessionDiagnostics } from "./core.js";
export type { SessionCoreOptions } from "./options.js";
export type * from "./sessions.js";
export { silentLogger, type Logger } from "./ports/index.js";
export { hookScriptPath, installHookScript, spoolHook } from "./hooks/script.js";
export { SerialByKey } from "./scheduling/serial.js";
export { predates } from "./transcripts/times.js";
export { readTranscriptFile } from "./transcripts/whole-file.js";
export { rememberedSessions, type RememberedSession } from "./remembered.js";
