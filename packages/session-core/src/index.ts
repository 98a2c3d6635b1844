export type * from "./sessions.js";
