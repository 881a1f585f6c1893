import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { Dice } from '../../shared/games/mario-run/dice.js';
import { noPostgres, usePostgres } from '../support/postgres.js';
import { startServer, temporaryDatabase } from '../support/server.js';
import { CARAVAN_FLAGS } from './caravan.js';
import { startCaravans } from './caravans.js';
import { startCrowd } from './crowd.js';

const KILLS = Number(process.env.KILLS ?? 3);

function testKills(newDatabase) {
  test(
    `${KILLS} kills under load lose no answered action and apply none twice`,
    { timeout: 60_000 * (KILLS + 1) },
    async ({ annotate }) => {
      const dice = new Dice(Number(process.env.SEED ?? 1));
      const args = ['--no-rate-limit', ...CARAVAN_FLAGS];
      const server = await startServer({ args, database: await newDatabase() });
      const [crowd, caravans] = await Promise.all([
        startCrowd(server.url, 10),
        startCaravans(server.url),
      ]);
      for (let kills = 0; kills < KILLS; kills++) {
        await Promise.all([crowd.progress(), caravans.progress()]);
        await sleep(dice.roll(0, 200));
        await server.stop('SIGKILL');
        await server.start();
      }
      await Promise.all([crowd.finish(server.database), caravans.finish(server.database)]);
      expect(crowd.refusals).toEqual({});
      expect(caravans.refusals).toEqual([]);
      await annotate(
        `${crowd.answered} answered actions in Mario, ${caravans.answered} in caravans`,
      );
    },
  );
}

describe('on SQLite', () => testKills(temporaryDatabase));

describe.skipIf(noPostgres)('on PostgreSQL', () => {
  const postgres = usePostgres();
  testKills(() => postgres.createDatabase());
});

test('SIGTERM under load ends in good order, and the clients come back', async () => {
  const server = await startServer({ args: ['--no-rate-limit'] });
  const crowd = await startCrowd(server.url, 10);
  await crowd.progress();
  expect(await server.stop('SIGTERM')).toBe(0);
  expect(server.run.output).not.toMatch(/"level":[456]0/);
  // SQLite removes its write-ahead log only when it is closed properly.
  expect(existsSync(`${server.database}-wal`)).toBe(false);
  await server.start();
  await crowd.progress();
  await crowd.finish(server.database);
});
