import type { Kalah } from '../../../../shared/games/kalah/game.js';
import { defineGamePage } from '../../kit/game-page.js';
import { Art } from './art.js';
import { optionsInWords, rulesInWords } from './options.js';
import { readPlace } from './review-place.js';
import { Start } from './start.js';

const ENDINGS: Partial<Record<string, string>> = {
  resignation: 'by resignation',
  time: 'on time',
  abandonment: 'by abandonment',
  agreement: 'by agreement',
  abort: 'before both had moved',
};

export const kalahPage = defineGamePage<Kalah>({
  id: 'kalah',
  title: 'Kalah',
  blurb: 'Sow stones, steal your opponent’s, and fill your store. A minute to learn.',
  Art,
  Start,
  characterKeys: true,
  rules: ({ options }) => rulesInWords(options),
  summary: ({ options, state, status }) =>
    optionsInWords(options) + (status === 'playing' ? ` · ${state.stores.join('–')}` : ''),
  ending: ({ state: { ending = 'board', stores }, result }) =>
    ENDINGS[ending] ?? (result ? `${Math.max(...stores)}–${Math.min(...stores)}` : undefined),
  isReplaying: () => readPlace() !== null,
  loadPredict: async () => (await import('./view.js')).predict,
  loadView: async () => (await import('./view.js')).KalahView,
});
