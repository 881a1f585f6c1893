import { describe, expect, test } from 'vitest';
import { noPostgres, usePostgres } from '../support/postgres.js';
import { simulate } from './simulation/simulate.js';

const FIRST_SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 10);
const PATIENTLY = { timeout: 60_000 + RUNS * 10_000 };

/** What has to happen for a run to prove anything. */
const COMMON = [
  ...['answers', 'wake', 'rematch', 'late commit', 'write turned down', 'kill', 'resent action'],
  ...['room:update', 'room:patch', 'history in updates', 'history in patches'],
  ...['whole after patches', 'load from patches', 'action out of order'],
  ...['shared commit', 'failed shared commit', 'late shared commit'],
  ...['group start', 'group leave', 'group pause', 'group resume'],
];
/** These take more than a few seeds. */
const RARE = [
  ...['match', 'reload', 'room:sync', 'dropped viewer'],
  ...['patch in caravan', 'patch in caravan-mutating', 'patch in caravan-plain'],
  ...['partial shared commit', 'shared commit turned down midway'],
  ...['failover within a shared commit', 'shared commit on a lost entry'],
  ...['start before join', 'join before start', 'removal before action', 'action before removal'],
  ...['group join', 'stale removal'],
];
/** One server has none of these, or gets too little done in a storm. */
const ACROSS_SERVERS = [
  ...['last seat on two servers', 'lost touch', 'group return', 'group bot'],
  ...['lapse', 'return to a seat', 'new host', 'hosted rematch'],
];

/** Gives how often each thing happened. */
async function simulateSeeds(runs, servers, newDatabase) {
  const totals = {};
  for (let seed = FIRST_SEED; seed < FIRST_SEED + runs; seed++) {
    const counts = await simulate(seed, servers, await newDatabase?.());
    for (const [name, count] of Object.entries(counts)) totals[name] = (totals[name] ?? 0) + count;
  }
  return totals;
}

test.for([1, 3])(
  'with %i server(s), every answered action is in the log once and every viewer saw its order',
  PATIENTLY,
  async (servers, { annotate }) => {
    const totals = await simulateSeeds(RUNS, servers);
    await annotate(JSON.stringify(totals));
    const wanted =
      RUNS < 10 ? ['answers'] : [...COMMON, ...RARE, ...(servers > 1 ? ACROSS_SERVERS : [])];
    expect(wanted.filter((name) => !totals[name])).toEqual([]);
  },
);

test('a seed gives the same run every time', async () => {
  expect(await simulate(FIRST_SEED, 3)).toEqual(await simulate(FIRST_SEED, 3));
});

describe.skipIf(noPostgres)('over PostgreSQL', () => {
  const postgres = usePostgres();

  test('the same holds with 3 servers', PATIENTLY, async ({ annotate }) => {
    const totals = await simulateSeeds(Math.ceil(RUNS / 5), 3, postgres.createDatabase);
    await annotate(JSON.stringify(totals));
    const wanted = RUNS < 10 ? ['answers'] : COMMON;
    expect(wanted.filter((name) => !totals[name])).toEqual([]);
  });
});
