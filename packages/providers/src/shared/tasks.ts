import type { Task } from "@ccgram/protocol";

export function taskStatus(status: string): Task["status"] {
  if (/^(completed?|done|finished)$/i.test(status)) return "done";
  return /^(in.?progress|running|active)$/i.test(status) ? "running" : "open";
}

/** A to-do list that an agent writes whole, whose items have no ids of their own. */
export function tasksOf(items: readonly { title: string; status: string }[]): Task[] {
  return items.map(({ title, status }, index) => ({
    id: String(index + 1),
    title,
    status: taskStatus(status),
    owner: null,
    blockedBy: [],
  }));
}
