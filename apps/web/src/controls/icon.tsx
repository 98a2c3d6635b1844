import type { IconNode } from "lucide";
import { createElement, type JSX } from "preact";

export function Icon({ of, spin }: { of: IconNode; spin?: boolean }): JSX.Element {
  return (
    <svg class={spin ? "icon spin" : "icon"} viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => createElement(tag, attributes))}
    </svg>
  );
}

interface IconButtonProps {
  icon: IconNode;
  label: string;
  class?: string;
  disabled?: boolean;
  onClick(this: void): unknown;
}

export function IconButton({ icon, label, class: extra = "", ...rest }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class={`icon-button ${extra}`} aria-label={label} title={label} {...rest}>
      <Icon of={icon} />
    </button>
  );
}
