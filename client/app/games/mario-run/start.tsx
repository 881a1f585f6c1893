import type { VNode } from 'preact';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { MODE_IDS, MODES, type Mode } from '../../../../shared/games/mario/modes.js';
import { remembered, StartPanel, startRoom, useOption, useStore } from '../../kit/index.js';
import { ModePicker } from '../mario/mode-picker.js';

interface RunChoices {
  mode: Mode;
  listed: boolean;
  /** Without one, the course is a surprise. */
  seed?: number;
}

export function startRun({ mode, listed, seed }: RunChoices, query = ''): Promise<void> {
  const options = { mode, seed: seed ?? Math.ceil(Math.random() * 99_999) };
  return startRoom<MarioRun>({ game: 'mario-run', options, listed }, query);
}

const typedCourse = remembered('option.mario-run.course');

export function Start(): VNode {
  const [mode, setMode] = useOption('mario-run.mode', MODE_IDS, 'classic');
  const typed = useStore(typedCourse);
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
      game="mario-run"
      ways={[{ label: 'Start a run', listing: 'solo', start }]}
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
          onInput={(event) => (typedCourse.value = event.currentTarget.value)}
        />
      </label>
    </StartPanel>
  );
}
