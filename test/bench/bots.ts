// How well the computer plays, and how long people wait for it. Name a part to run only that one.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { measureStrength } from './bots-strength.js';
import { measureWaits } from './bots-waits.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    games: { type: 'string', default: '100' },
    pits: { type: 'string', default: '6' },
    stones: { type: 'string', default: '6' },
    capture: { type: 'string', default: 'always' },
    'time-ms': { type: 'string', default: '300' },
    seconds: { type: 'string', default: '20' },
    cli: {
      type: 'string',
      default: fileURLToPath(new URL('../../dist/server/cli.js', import.meta.url)),
    },
  },
});

const PARTS = {
  waits: () => measureWaits({ cli: values.cli, seconds: Number(values.seconds) }),
  strength: () =>
    measureStrength({
      games: Number(values.games),
      pits: Number(values.pits),
      stones: Number(values.stones),
      capture: values.capture,
      timeMs: Number(values['time-ms']),
    }),
};

for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  if (!(part in PARTS)) throw new Error(`The parts are ${Object.keys(PARTS).join(' and ')}.`);
  await PARTS[part]();
}
