import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { MODES, type Mode } from '../../../../shared/games/mario/modes.js';
import { StartPanel, startRoom } from '../../kit/index.js';
import { ModePicker } from '../mario/mode-picker.js';

interface RunChoices {
  mode: Mode;
  listed: boolean;
  /** Without one, the course is a surprise. */
  seed?: number;
}

export function startRun({ mode, listed, seed }: RunChoices): Promise<void> {
  const options = { mode, seed: seed ?? Math.ceil(Math.random() * 99_999) };
  return startRoom<MarioRun>({ game: 'mario-run', options, listed });
}

export function Start(): VNode {
  const [mode, setMode] = useState<Mode>('classic');
  const [typed, setTyped] = useState('');
  const course = typed.trim();

  async function start({ listed }: { listed: boolean }): Promise<void> {
    const seed = course === '' ? undefined : Number(course);
    if (seed !== undefined && !Number.isSafeInteger(seed)) {
      throw new Error('A course is a whole number, such as 42.');
    }
    await startRun({ mode, listed, seed });
  }

  return (
    <StartPanel
      ways={[{ label: 'Start a run', start }]}
      summary={MODES[mode].name + (course && ` · course ${course}`)}
    >
      <ModePicker value={mode} onChange={setMode} />
      <label class="field">
        <span>Course number</span>
        <input
          inputMode="numeric"
          maxLength={17}
          placeholder="Any"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
    </StartPanel>
  );
}
