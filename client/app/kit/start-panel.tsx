import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Check } from './fields.js';
import { TaskButton } from './task-button.js';

export interface WayToStart {
  label: string;
  /** Calls `startRoom` or `quickMatch`. */
  start: (choices: { listed: boolean }) => Promise<void>;
}

interface StartPanelProps {
  /** The first is the main one, and should give somebody who is alone a game at once. */
  ways: WayToStart[];
  /** The chosen options in a few words, shown while their fields are folded away. */
  summary?: string;
  /** The fields of the options. */
  children?: ComponentChildren;
}

/** The part of a game's card in the lobby that starts it. */
export function StartPanel({ ways, summary, children }: StartPanelProps): VNode {
  const [listed, setListed] = useState(true);
  return (
    <div class="start-panel stack">
      <div class="ways">
        {ways.map(({ label, start }, n) => (
          <TaskButton key={n} class={n === 0 ? 'primary' : ''} task={() => start({ listed })}>
            {label}
          </TaskButton>
        ))}
      </div>
      <details class="fold">
        <summary>
          Options{' '}
          <span class="muted">
            {[summary, !listed && 'by link only'].filter(Boolean).join(' · ')}
          </span>
        </summary>
        <div class="stack">
          {children}
          <Check label="List it in the lobby" value={listed} onChange={setListed} />
        </div>
      </details>
    </div>
  );
}
