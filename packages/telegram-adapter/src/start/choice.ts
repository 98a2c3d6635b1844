import * as z from "zod";
import { defineButton } from "../buttons/kinds.js";
import type { Card } from "../cards.js";

/** What has been chosen so far. The picker asks for the first thing that is missing. */
export const Draft = z.object({
  directory: z.string().optional(),
  worktree: z.boolean().optional(),
  branch: z.string().optional(),
  /** Null: the backend decides. */
  workspaceId: z.string().nullable().optional(),
  provider: z.string().optional(),
  mode: z.enum(["normal", "yolo"]).optional(),
  title: z.string().optional(),
  /** The id of a past conversation. */
  resume: z.string().optional(),
  /** Starts the agent in the topic's own ended session, and not in a new one. */
  again: z.enum(["fresh", "continue", "resume"]).optional(),
});
export type Draft = z.infer<typeof Draft>;

export const View = z.discriminatedUnion("type", [
  z.object({ type: z.literal("menu"), page: z.int() }),
  z.object({ type: z.literal("folders"), draft: Draft, path: z.string().optional(), page: z.int() }),
  z.object({ type: z.literal("projects"), draft: Draft, paths: z.array(z.string()) }),
  z.object({ type: z.literal("question"), draft: Draft }),
  z.object({ type: z.literal("confirm"), draft: Draft }),
]);
export type View = z.infer<typeof View>;

export const goTo = defineButton("start.go", View);
export const toggleStar = defineButton(
  "start.star",
  z.object({ path: z.string(), star: z.boolean(), view: View }),
);
export const bindTo = defineButton("start.bind", z.string());
export const cancelStart = defineButton("start.cancel", z.null());
export const setUp = defineButton("start.open", z.null());
export const newTopic = defineButton("start.topic", z.null(), { anySession: true });
/** Keeps the launch's id, since a launch that seemed to fail may have made its terminal. */
export const tryAgain = defineButton("start.retry", z.object({ id: z.string(), draft: Draft }));
export const listPast = defineButton(
  "resume.page",
  z.object({ provider: z.string().nullable(), page: z.int() }),
);

export const browse = (draft: Draft, path?: string, page = 0): View => ({
  type: "folders",
  draft,
  path,
  page,
});
export const ask = (draft: Draft): View => ({ type: "question", draft });
export const MENU: View = { type: "menu", page: 0 };
export const CANCEL = cancelStart("✖ Cancel", null);

export const NEEDS_TOPIC: Card = {
  text: "Each session has a topic of its own.",
  buttons: [[newTopic("➕ New session", null, "primary")]],
};
