import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from '../kit/icon.js';

interface DialogProps {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

// The browser may keep a page that is left, and show it again as it was.
addEventListener('pagehide', closeDialogs);

/** A modal that is open for as long as it is drawn. */
export function Dialog({ title, onClose, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = dialog.current;
    element?.showModal();
    return () => {
      // One that the browser closed has given the focus back already.
      if (!element?.open) return;
      element.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} class="card" aria-label={title} onClose={onClose}>
      <div class="stack">
        <div class="row spread">
          <h2>{title}</h2>
          <button type="button" class="button quiet square" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
