import type { VNode } from 'preact';
import type { MarioGame } from '../../../../shared/games/mario/game.js';
import { MODE_IDS, MODES } from '../../../../shared/games/mario/modes.js';
import { defineGamePage } from '../../kit/game-page.js';
import { StartPanel, startRoom, useOption } from '../../kit/index.js';
import { ITEM_ART } from './art.js';
import { Backdrop, GROUND } from './backdrop.js';
import { Hero, Shapes } from './drawing.js';
import { ModePicker } from './mode-picker.js';
import { describeLives, POWER_NAMES } from './names.js';

export const marioPage = defineGamePage<MarioGame>({
  id: 'mario',
  title: 'Mario',
  blurb: 'You decide what he finds and what hits him, while your friends watch him change.',
  Art,
  Start,
  characterKeys: true,
  rules: ({ options: { mode } }) => [
    `${MODES[mode].name}: ${MODES[mode].summary}`,
    'A mushroom makes small Mario big. A flower lets him shoot fire or ice.',
    'A hit takes the first of these that he has: Yoshi, his flower, his mushroom, his life.',
    'For the one second that a star lasts, hits do nothing.',
    'Every 100 points win a life. With no lives left he is dead, until he finds one.',
  ],
  summary: ({ state: { mode, power, lives } }) =>
    `${MODES[mode].name} · ${POWER_NAMES[power]} · ${describeLives(lives)}`,
  loadView: async () => (await import('./view.js')).MarioView,
});

function Start(): VNode {
  const [mode, setMode] = useOption('mario.mode', MODE_IDS, 'classic');
  const start = ({ listed }: { listed: boolean }): Promise<void> =>
    startRoom<MarioGame>({ game: 'mario', options: { mode }, listed });
  return (
    <StartPanel
      game="mario"
      ways={[{ label: 'Play Mario', listing: 'solo', start }]}
      summary={MODES[mode].name}
    >
      <ModePicker value={mode} onChange={setMode} />
    </StartPanel>
  );
}

const SHOWN_ITEMS = [
  ['mushroom', 72, 128],
  ['fire-flower', 102, 82],
  ['star', 222, 78],
  ['ice-flower', 250, 128],
] as const;

function Art(): VNode {
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true">
      <Backdrop />
      <g transform={`translate(158 ${GROUND}) scale(1.5)`}>
        <Hero power="mushroom" riding />
      </g>
      {SHOWN_ITEMS.map(([item, x, y]) => (
        <g key={item} transform={`translate(${x} ${y})`}>
          <Shapes of={ITEM_ART[item]} />
        </g>
      ))}
    </svg>
  );
}
