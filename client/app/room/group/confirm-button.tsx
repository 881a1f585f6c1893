import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Dialog } from '../../frame/dialog.js';
import { TaskButton } from '../../kit/task-button.js';

interface ConfirmButtonProps {
  /** Variants of `.button`. */
  class: string;
  question: string;
  consequence: string;
  /** The label of the button that says yes. */
  yes: string;
  task: () => Promise<unknown>;
  children: ComponentChildren;
}

/** A button for what cannot be undone. */
export function ConfirmButton(props: ConfirmButtonProps): VNode {
  const { question, consequence, yes, task, children } = props;
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  return (
    <>
      <button type="button" class={`button ${props.class}`} onClick={() => setAsking(true)}>
        {children}
      </button>
      {asking && (
        <Dialog title={question} onClose={close}>
          <p>{consequence}</p>
          <div class="row">
            <TaskButton class="primary" task={() => task().finally(close)}>
              {yes}
            </TaskButton>
            <button type="button" class="button" onClick={close}>
              Cancel
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
