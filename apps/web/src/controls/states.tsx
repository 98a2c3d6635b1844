import { CircleAlert, LoaderCircle, type IconNode } from "lucide";
import type { ComponentChildren, JSX } from "preact";
import { Icon } from "./icon.js";

export function Loading(): JSX.Element {
  return (
    <div class="empty loading" role="status" aria-label="Loading">
      <Icon of={LoaderCircle} spin />
    </div>
  );
}

interface EmptyProps {
  icon: IconNode;
  title: string;
  children?: ComponentChildren;
  action?: ComponentChildren;
}

export function Empty({ icon, title, children, action }: EmptyProps): JSX.Element {
  return (
    <div class="empty">
      <span class="empty-icon">
        <Icon of={icon} />
      </span>
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Problem({ text }: { text: string | null | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      <Icon of={CircleAlert} />
      <span>{text}</span>
    </p>
  );
}
