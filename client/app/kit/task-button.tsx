import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { showError } from './notices.js';

interface TaskButtonProps {
  task: () => Promise<unknown>;
  /** Variants of `.button`, such as "primary small". */
  class?: string;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that asks the server for something, once at a time, and shows a refusal. */
export function TaskButton({ task, class: variants, disabled, children }: TaskButtonProps): VNode {
  const [busy, setBusy] = useState(false);
  const blocked = busy || disabled;
  const run = (): void => {
    if (blocked) return;
    setBusy(true);
    task()
      .catch(showError)
      .finally(() => setBusy(false));
  };
  // Unlike `disabled`, `aria-disabled` leaves the keyboard's focus where it is.
  return (
    <button type="button" class={`button ${variants ?? ''}`} aria-disabled={blocked} onClick={run}>
      {children}
    </button>
  );
}
