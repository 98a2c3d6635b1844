import { ChevronRight } from "lucide";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Icon } from "./icon.js";

interface FoldProps {
  class: string;
  summary: ComponentChildren;
  startOpen?: boolean;
  children: ComponentChildren;
}

/** What is folded away is not drawn at all. */
export function Fold({ class: kind, summary, startOpen = false, children }: FoldProps): JSX.Element {
  const [open, setOpen] = useState(startOpen);
  return (
    <details class={`fold ${kind}`} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {summary}
        <Icon of={ChevronRight} />
      </summary>
      {open && children}
    </details>
  );
}
