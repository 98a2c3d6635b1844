type LogMethod = (fields: object, message: string) => void;

/** The part of a pino logger that the packages use. Put an error under `err`. */
export interface Logger {
  debug: LogMethod;
  info: LogMethod;
  warn: LogMethod;
  error: LogMethod;
}

export const silentLogger: Logger = { debug() {}, info() {}, warn() {}, error() {} };

/** Environment variables, handed in by the host: no package reads `process.env`. */
export type Environment = Readonly<Record<string, string | undefined>>;
