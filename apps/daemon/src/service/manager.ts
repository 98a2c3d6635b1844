export interface ServiceDefinition {
  argv: string[];
  env: Record<string, string>;
  /** For a manager that keeps no log of its own. */
  logFile: string;
}

/** The system's way to keep a user's program running. */
export interface ServiceManager {
  file: string;
  render(definition: ServiceDefinition): string;
  /** Once the file is written. Restarts a service that is running. */
  start(): Promise<void>;
  stop(): Promise<void>;
  isRunning(): Promise<boolean>;
  advice(definition: ServiceDefinition): string[];
}

export type Run = (...argv: string[]) => Promise<string>;
