import type { VNode } from 'preact';
import type { MarioRace } from '../../../../shared/games/mario-race/game.js';
import { defineGamePage } from '../../kit/game-page.js';
import {
  Choice,
  hostRoom,
  isReplaying,
  quickMatch,
  StartPanel,
  useOption,
} from '../../kit/index.js';
import type { WayToStart } from '../../kit/index.js';
import { Backdrop, GROUND } from '../mario/backdrop.js';
import { Hero } from '../mario/drawing.js';

const game = 'mario-race';
const LENGTHS = [160, 320, 640];

export const marioRacePage = defineGamePage<MarioRace>({
  id: game,
  title: 'Mario Race',
  blurb: 'Two to eight runners, one course. First over the line wins.',
  Art,
  Start,
  characterKeys: true,
  rules: ({ options }) => [
    `Be first to run ${options.length} m. Run with ← →, and jump with Space.`,
    'Coins, gold blocks and stomps make you dash. The others cannot touch you.',
    'If you lose a life, you restart at the last flag.',
    'Once somebody has finished, the rest have 30 seconds.',
  ],
  summary: ({ options }) => `${options.length} m`,
  isReplaying,
  loadView: async () => (await import('./view.js')).RaceView,
});

function Start(): VNode {
  const [length, setLength] = useOption('mario-race.length', LENGTHS, 320);
  const host = (label: string, play: boolean): WayToStart => ({
    label,
    listing: 'invitation',
    start: ({ listed }) => hostRoom<MarioRace>({ game, options: { length }, listed }, { play }),
  });
  const match = (): Promise<void> => quickMatch<MarioRace>({ game, options: { length } });
  return (
    <StartPanel
      game={game}
      ways={[
        host('Host a race', true),
        host('Host only', false),
        { label: 'Quick match', listing: 'always', start: match },
      ]}
      summary={`${length} m`}
    >
      <Choice
        label="Length"
        value={length}
        choices={LENGTHS.map((metres) => [metres, `${metres} m`])}
        onChange={setLength}
      />
    </StartPanel>
  );
}

function Art(): VNode {
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true">
      <Backdrop />
      <path d="M256 151V39" stroke="#fffaf0" stroke-width="16" />
      <path d="M252 151V39M260 143V39" stroke="#2b2533" stroke-width="8" stroke-dasharray="8" />
      {[GROUND, 116, GROUND].map((y, n) => (
        <g
          key={n}
          transform={`translate(${64 + 66 * n} ${y}) rotate(16) scale(1.35)`}
          opacity={0.4 + 0.3 * n}
        >
          <Hero power={n === 2 ? 'fire' : 'small'} />
        </g>
      ))}
    </svg>
  );
}
