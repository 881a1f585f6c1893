import type { VNode } from 'preact';
import { MODE_IDS, MODES, type Mode } from '../../../../shared/games/mario/modes.js';
import { Choice } from '../../kit/index.js';

const CHOICES = MODE_IDS.map((mode) => [mode, MODES[mode].name] as const);

export function ModePicker(props: { value: Mode; onChange: (mode: Mode) => void }): VNode {
  return (
    <>
      <Choice label="Mode" choices={CHOICES} {...props} />
      <p class="small muted" aria-live="polite">
        {MODES[props.value].summary}
      </p>
    </>
  );
}
