import type { VNode } from 'preact';
import type { OrchardGame } from '../../../../shared/games/orchard/game.js';
import { defineGamePage } from '../../kit/game-page.js';
import { GROUND, Meadow } from './meadow.js';
import { Start } from './start.js';
import { TreeDrawing } from './tree-drawing.js';
import { describeDuration, describeGrowths } from './words.js';

export const orchardPage = defineGamePage<OrchardGame>({
  id: 'orchard',
  title: 'Orchard',
  blurb: 'Plant a pear and an oak, invite some company, and watch them grow together.',
  Art,
  Start,
  rules: ({ options: { intervalMs, growths, pear, oak } }) => [
    `Every ${intervalMs === 1000 ? 'second' : describeDuration(intervalMs)} the pear grows ${pear.growth} cm and the oak ${oak.growth} cm.`,
    'Every 10 cm that a tree has grown adds a branch.',
    `After every tenth growth a trim takes one branch from each, ${pear.trim} cm from the pear and ${oak.trim} cm from the oak.`,
    `The orchard is fully grown after ${describeGrowths(growths)}.`,
  ],
  summary: ({ state, options }) =>
    state.waiting ? 'Not started' : `${state.growths} of ${describeGrowths(options.growths)}`,
  loadView: async () => (await import('./view.js')).OrchardView,
});

function Art(): VNode {
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true">
      <g transform="translate(0 -33) scale(0.667)">
        <Meadow />
        <g transform={`translate(150 ${GROUND})`}>
          <TreeDrawing name="Pear" height={150} branches={6} />
        </g>
        <g transform={`translate(320 ${GROUND})`}>
          <TreeDrawing name="Oak" height={195} branches={10} />
        </g>
      </g>
    </svg>
  );
}
