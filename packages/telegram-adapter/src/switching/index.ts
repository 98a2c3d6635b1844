export { readOriginalState, type OriginalBinding, type OriginalState } from "./original-state.js";
export { planImport, type ImportOptions, type ImportPlan } from "./plan.js";
