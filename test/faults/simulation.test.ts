import { expect, test } from 'vitest';
import { simulate } from './simulation/simulate.js';

const FIRST_SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 10);

test.for([1, 3])(
  'with %i server(s), every answered action is in the log once and every viewer saw its order',
  { timeout: 60_000 + RUNS * 5000 },
  async (servers, { annotate }) => {
    const totals = {};
    for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
      for (const [name, count] of Object.entries(await simulate(seed, servers))) {
        totals[name] = (totals[name] ?? 0) + count;
      }
    }
    await annotate(JSON.stringify(totals));
    const met = ['answers', 'wake', 'match', 'rematch', 'late commit', 'write turned down', 'kill'];
    expect(Object.keys(totals)).toEqual(expect.arrayContaining([...met, 'reload']));
  },
);

test('a seed gives the same run every time', async () => {
  expect(await simulate(FIRST_SEED, 3)).toEqual(await simulate(FIRST_SEED, 3));
});
