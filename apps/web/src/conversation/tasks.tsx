import type { Task } from "@ccgram/protocol";
import { Circle, CircleCheck, CircleDot, ListChecks } from "lucide";
import type { JSX } from "preact";
import { Fold } from "../controls/fold.js";
import { Icon } from "../controls/icon.js";

const ICONS = { open: Circle, running: CircleDot, done: CircleCheck };

export function Tasks({ tasks }: { tasks: Task[] }): JSX.Element | null {
  if (tasks.length === 0) return null;
  const summary = (
    <>
      <Icon of={ListChecks} />
      <strong>
        Tasks {tasks.filter(({ status }) => status === "done").length}/{tasks.length}
      </strong>
      <span class="clip subject">{tasks.find(({ status }) => status === "running")?.title}</span>
    </>
  );
  return (
    <Fold class="tasks" summary={summary}>
      <ul>
        {tasks.map(({ id, title, status }) => (
          <li key={id} class={status} title={status}>
            <Icon of={ICONS[status]} /> {title}
          </li>
        ))}
      </ul>
    </Fold>
  );
}
