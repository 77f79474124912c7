import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface ModalProps {
  title: string;
  class?: string;
  onCancel: () => void;
  children: ComponentChildren;
}

export function Modal({ title, class: name, onCancel, children }: ModalProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current!;
    dialog.showModal();
    const first = dialog.querySelector<HTMLElement>('input, select, .primary');
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={element}
      class={`card ${name ?? ''}`}
      aria-label={title}
      onCancel={(event) => {
        event.preventDefault();
        onCancel();
      }}
      // The backdrop counts as the dialog itself, all of whose inside is covered.
      onPointerDown={({ target, currentTarget }) => target === currentTarget && onCancel()}
    >
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
