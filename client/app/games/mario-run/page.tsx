import type { VNode } from 'preact';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { MODES } from '../../../../shared/games/mario/modes.js';
import { defineGamePage } from '../../kit/game-page.js';
import { COIN } from '../mario/art.js';
import { Backdrop, GROUND } from '../mario/backdrop.js';
import { Hero, Shapes } from '../mario/drawing.js';
import { ENEMY_ART } from './enemy-art.js';
import { Start } from './start.js';

export const marioRunPage = defineGamePage<MarioRun>({
  id: 'mario-run',
  title: 'Mario Run',
  blurb: 'Run, jump and shoot along an endless course, then dare a friend to get further.',
  Art,
  Start,
  characterKeys: true,
  rules: ({ options: { mode, seed } }) => [
    `Get as far as you can along course ${seed}. It has no end, and it gets harder.`,
    `${MODES[mode].name}: ${MODES[mode].summary}`,
    'Land on an enemy to remove it. Fire does that too, and ice turns it into a step.',
    'Bump blocks from below: green ones hold an item. Every 100 points win a life.',
    'A hit takes Yoshi, a power or a life. A fall always takes a life. You restart at the last flag.',
  ],
  summary: ({ options, state }) =>
    `${MODES[options.mode].name} · course ${options.seed} · ${state.distance} m`,
  isReplaying: () => true,
  keepsQuery: true,
  loadView: async () => (await import('./view.js')).RunView,
});

const SCENE = [
  [COIN, 150, 62],
  [COIN, 180, 58],
  [COIN, 210, 70],
  [ENEMY_ART.walker, 226, GROUND],
  [ENEMY_ART.flyer, 270, 100],
] as const;

function Art(): VNode {
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true">
      <Backdrop />
      <path
        d="M34 146q14-26 40-36"
        fill="none"
        stroke="var(--ink)"
        stroke-width="3"
        stroke-dasharray="0 9"
        stroke-linecap="round"
        opacity="0.4"
      />
      <g transform="translate(90 112) rotate(16) scale(1.35)">
        <Hero power="fire" />
      </g>
      {SCENE.map(([figure, x, y]) => (
        <g key={x} transform={`translate(${x} ${y}) scale(-1.1 1.1)`}>
          {'limbs' in figure && <Shapes of={{ shapes: figure.limbs }} />}
          <Shapes of={figure} />
        </g>
      ))}
    </svg>
  );
}
