export { createScratch, type RunOptions, type Scratch } from "./scratch/scratch.js";
export type { Pane, Tmux, WindowOptions } from "./scratch/tmux.js";
export { now, waitFor, type WaitOptions } from "./scratch/wait.js";
export { quote, requireProgram } from "./scratch/programs.js";
export { isRunning, withDescendants, type Finished } from "./scratch/processes.js";
export { holdNamespace } from "./scratch/namespace.js";
export { bundleProgram } from "./scratch/bundle.js";

export { startLab, type Lab, type LabOptions, type LaunchOptions, type ModelRequest } from "./agents/lab.js";
export { submit } from "./agents/submit.js";
export type { AgentName } from "./agents/catalogue.js";

export { installStandIn, type StandIns } from "./stand-in/stand-ins.js";
export type { StandIn } from "./stand-in/stand-in.js";
export type { LogEntry, Step } from "./stand-in/steps.js";
export { claudeRecords, createLineWriter, transcriptPath } from "./stand-in/records.js";
