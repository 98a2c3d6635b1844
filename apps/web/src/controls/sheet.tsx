import { X } from "lucide";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon.js";

interface SheetProps {
  title: string;
  children: ComponentChildren;
  footer?: ComponentChildren;
  onClose(this: void): void;
}

/** A modal dialog: from the bottom on a phone, in the middle on a desktop. */
export function Sheet({ title, children, footer, onClose }: SheetProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
  }, []);
  const close = (): void => dialog.current?.close();
  return (
    <dialog
      ref={dialog}
      class="sheet"
      tabIndex={-1}
      aria-label={title}
      onClose={onClose}
      onMouseDown={(event) => event.target === dialog.current && close()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" onClick={close} />
      </header>
      <div class="sheet-body">{children}</div>
      {footer && <footer>{footer}</footer>}
    </dialog>
  );
}
