import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Dice } from '../../shared/games/mario-run/dice.js';
import { startServer } from '../support/server.js';
import { startCrowd } from './crowd.js';

const KILLS = Number(process.env.KILLS ?? 3);

test(
  `${KILLS} kills under load lose no answered action and apply none twice`,
  { timeout: 60_000 * (KILLS + 1) },
  async ({ annotate }) => {
    const dice = new Dice(Number(process.env.SEED ?? 1));
    const server = await startServer({ args: ['--no-rate-limit'] });
    const crowd = await startCrowd(server.url, 10);
    for (let kills = 0; kills < KILLS; kills++) {
      await crowd.progress();
      await sleep(dice.roll(0, 200));
      await server.stop('SIGKILL');
      await server.start();
    }
    await crowd.finish(server.database);
    expect(crowd.refusals).toEqual({});
    await annotate(`${crowd.answered} answered actions`);
  },
);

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
