import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { TimeControl } from '../../../../shared/game/clock.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import { PITS, STONES } from '../../../../shared/games/kalah/limits.js';
import type { KalahOptions } from '../../../../shared/games/kalah/schemas.js';
import { Choice, quickMatch, Slider, StartPanel, startRoom } from '../../kit/index.js';
import { LEVELS } from './computer.js';
import { clockName, optionsInWords } from './options.js';

const minutes = (initial: number, incrementSeconds: number): TimeControl => ({
  initialMs: initial * 60_000,
  incrementMs: incrementSeconds * 1000,
});
const CLOCKS = [undefined, minutes(1, 1), minutes(3, 2), minutes(10, 5)];

export function Start(): VNode {
  const [options, setOptions] = useState<KalahOptions>({
    pits: PITS.standard,
    stones: STONES.standard,
    capture: 'always',
  });
  const set = (change: Partial<KalahOptions>): void => setOptions({ ...options, ...change });
  const request = { game: 'kalah', options };

  return (
    <StartPanel
      summary={optionsInWords(options)}
      ways={[
        ...LEVELS.map(([level, label]) => ({
          label: `${label} computer`,
          start: (choices: { listed: boolean }) =>
            startRoom<Kalah>({ ...request, ...choices, bots: { 1: level } }),
        })),
        { label: 'Quick match', start: () => quickMatch<Kalah>(request) },
        {
          label: 'Invite a friend',
          start: (choices) => startRoom<Kalah>({ ...request, ...choices }),
        },
        // Never listed, since anyone who finds an open room can move in it.
        { label: 'Two on one screen', start: () => startRoom<Kalah>({ ...request, open: true }) },
      ]}
    >
      <Slider
        label="Pits a side"
        min={PITS.min}
        max={PITS.max}
        value={options.pits}
        onChange={(pits) => set({ pits })}
      />
      <Slider
        label="Stones a pit"
        min={STONES.min}
        max={STONES.max}
        value={options.stones}
        onChange={(stones) => set({ stones })}
      />
      <Choice<KalahOptions['capture']>
        label="Capture opposite an empty pit"
        value={options.capture}
        choices={[
          ['always', 'Yes'],
          ['occupied', 'No, as in boxed sets'],
        ]}
        onChange={(capture) => set({ capture })}
      />
      <Choice
        label="Clock (minutes + seconds a move)"
        value={options.clock}
        choices={CLOCKS.map((clock) => [clock, clock ? clockName(clock) : 'None'])}
        onChange={(clock) => set({ clock })}
      />
    </StartPanel>
  );
}
