import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { http, metric } from '../support/client.js';
import { noCluster, useCluster } from '../support/cluster.js';
import { startServer, temporaryDatabase, temporaryFolder } from '../support/server.js';

const KILLS = Number(process.env.KILLS ?? 3);
const program = fileURLToPath(new URL('./reporting-host.js', import.meta.url));

function league(database, redis) {
  const file = join(temporaryFolder(), 'results');
  writeFileSync(file, '');
  const args = [`--results=${file}`, ...(redis ? [`--redis=${redis.url}`] : [])];
  const reports = () => readFileSync(file, 'utf8').split('\n').filter(Boolean).map(JSON.parse);
  const play = ({ url }, key) => http(`${url}/games/${key}`, 'POST');
  let games = 0;
  return {
    reports,
    play,
    start: () => startServer({ program, database, args }),
    /** Kills it right after a last move's answer, with other last moves under way. Gives what it owes. */
    async playUntilKilled(server) {
      for (let n = 0; n < 5; n++) await play(server, games++);
      const last = Array.from({ length: 5 }, () => play(server, games++));
      const { body } = await Promise.race(last);
      await Promise.allSettled([server.stop('SIGKILL'), ...last]);
      return reports().some(([id]) => id === body.id) ? 0 : 1;
    },
    async expectAllReported({ url }) {
      const expected = [];
      for (let cursor; cursor !== null;) {
        const { body } = await http(`${url}/games${cursor ? `?cursor=${cursor}` : ''}`);
        expected.push(...body.rooms.map(({ id }) => id));
        cursor = body.cursor;
      }
      const reported = () => new Set(reports().map(([id]) => id));
      await expect.poll(reported, { timeout: 120_000 + 5000 * KILLS }).toEqual(new Set(expected));
      await expect.poll(() => metric(url, 'parlour_results_owed')).toBe(0);
      for (const [, winners, [a, b]] of reports()) {
        expect([winners, b]).toEqual([[1], a.replace('-a', '-b')]);
      }
      return expected.length;
    },
  };
}

const timeout = 60_000 * (KILLS + 3);

test(
  `every result arrives through throws and ${KILLS} kills`,
  { timeout },
  async ({ annotate }) => {
    const { start, playUntilKilled, expectAllReported, reports } = league(temporaryDatabase());
    const server = await start();
    let owedAtDeath = 0;
    for (let kills = 0; kills < KILLS; kills++) {
      owedAtDeath += await playUntilKilled(server);
      await server.start();
    }
    const finished = await expectAllReported(server);
    expect(finished).toBeGreaterThanOrEqual(6 * KILLS);
    await annotate(
      `${finished} rooms, ${reports().length} reports, ${owedAtDeath} kills before the last answered one's`,
    );
  },
);

describe.skipIf(noCluster)('in a cluster', () => {
  const newCluster = useCluster();

  test('one key gives one room, and a dead server’s results arrive', { timeout }, async () => {
    const { database, redis } = await newCluster();
    const { start, play, playUntilKilled, expectAllReported } = league(database, redis);
    const servers = await Promise.all([start(), start()]);
    for (let n = 0; n < 20; n++) {
      const [a, b] = await Promise.all(servers.map((server) => play(server, `both-${n}`)));
      expect([a.status, a.body]).toEqual([200, b.body]);
    }
    await playUntilKilled(servers[0]);
    expect(await expectAllReported(servers[1])).toBeGreaterThanOrEqual(26);
  });
});
