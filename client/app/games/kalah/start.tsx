import type { VNode } from 'preact';
import type { TimeControl } from '../../../../shared/game/clock.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import { PITS, STONES } from '../../../../shared/games/kalah/limits.js';
import type { KalahOptions } from '../../../../shared/games/kalah/schemas.js';
import {
  LEVELS,
  Choice,
  quickMatch,
  Slider,
  StartPanel,
  startRoom,
  useOption,
  valuesIn,
  type WayToStart,
} from '../../kit/index.js';
import { clockName, optionsInWords } from './options.js';

const minutes = (initial: number, incrementSeconds: number): TimeControl => ({
  initialMs: initial * 60_000,
  incrementMs: incrementSeconds * 1000,
});
const CLOCKS = [null, minutes(1, 1), minutes(3, 2), minutes(10, 5)];
const CAPTURES = ['always', 'occupied'] as const;

export function Start(): VNode {
  const [pits, setPits] = useOption('kalah.pits', valuesIn(PITS), PITS.standard);
  const [stones, setStones] = useOption('kalah.stones', valuesIn(STONES), STONES.standard);
  const [capture, setCapture] = useOption('kalah.capture', CAPTURES, 'always');
  const [clock, setClock] = useOption('kalah.clock', CLOCKS, null);
  const options: KalahOptions = { pits, stones, capture, clock: clock ?? undefined };
  const request = { game: 'kalah', options };

  return (
    <StartPanel
      game="kalah"
      summary={optionsInWords(options)}
      ways={[
        ...LEVELS.map(([level, label]): WayToStart => ({
          label: `${label} computer`,
          listing: 'solo',
          start: ({ listed }) => startRoom<Kalah>({ ...request, listed, bots: { 1: level } }),
        })),
        { label: 'Quick match', listing: 'always', start: () => quickMatch<Kalah>(request) },
        {
          label: 'Invite a friend',
          listing: 'invitation',
          start: ({ listed }) => startRoom<Kalah>({ ...request, listed }),
        },
        {
          label: 'Two on one screen',
          // Anyone who finds an open room can move in it.
          listing: 'never',
          start: ({ listed }) => startRoom<Kalah>({ ...request, listed, open: true }),
        },
      ]}
    >
      <Slider label="Pits a side" min={PITS.min} max={PITS.max} value={pits} onChange={setPits} />
      <Slider
        label="Stones a pit"
        min={STONES.min}
        max={STONES.max}
        value={stones}
        onChange={setStones}
      />
      <Choice<KalahOptions['capture']>
        label="Capture opposite an empty pit"
        value={capture}
        choices={[
          ['always', 'Yes'],
          ['occupied', 'No, as in boxed sets'],
        ]}
        onChange={setCapture}
      />
      <Choice
        label="Clock (minutes + seconds a move)"
        value={clock}
        choices={CLOCKS.map((one) => [one, one ? clockName(one) : 'None'])}
        onChange={setClock}
      />
    </StartPanel>
  );
}
