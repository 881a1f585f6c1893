import { execFileSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { http, refusal, stockClient } from '../support/client.js';
import { findProgram, lacks } from '../support/programs.js';
import { freePort, runCli, startServer, temporaryDatabase } from '../support/server.js';
import { startCrowd } from './crowd.js';

const prlimit = findProgram(['prlimit']);
const BROKEN_GAME = fileURLToPath(new URL('broken-game.js', import.meta.url));
const DOWN = { status: 503, body: { status: 'DOWN' } };
const UP = { status: 200, body: { status: 'UP' } };

/** The kernel then fails every write of this process that lies past `bytes` in its file. */
function limitFiles({ child }, bytes) {
  execFileSync(prlimit, [`--pid=${child.pid}`, `--fsize=${bytes}:`]);
}

describe.skipIf(lacks(prlimit, 'install util-linux for prlimit'))('a disk that fills up', () => {
  test('under load refuses writes, still serves readers, loses nothing and heals', async () => {
    const { url, run, database } = await startServer({ args: ['--no-rate-limit'] });
    const crowd = await startCrowd(url, 5);
    await crowd.progress();
    limitFiles(run, 50_000);
    await expect.poll(() => crowd.refusals.UNAVAILABLE).toBeGreaterThan(20);
    await expect.poll(() => http(`${url}/health`)).toEqual(DOWN);
    expect(await http(`${url}/api/rooms`, 'POST', { game: 'kalah' })).toMatchObject({
      status: 503,
      body: { error: { code: 'UNAVAILABLE' } },
    });
    expect(await (await stockClient(url)).watch(crowd.players[0].roomId)).toMatchObject({
      ok: true,
    });

    limitFiles(run, 'unlimited');
    await crowd.progress();
    await expect.poll(() => http(`${url}/health`)).toEqual(UP);
    await crowd.finish(database);
    expect(Object.keys(crowd.refusals)).toEqual(['UNAVAILABLE']);
    expect(run.output).toContain('The database failed');
  });

  test('is not healthy while only a tiny write fits', async () => {
    const { url, run, database } = await startServer();
    const client = await stockClient(url);
    await client.create({ game: 'kalah' });
    limitFiles(run, statSync(`${database}-wal`).size + 5 * 4096);
    expect(await client.ask('room:create', { game: 'kalah' })).toMatchObject(
      refusal('UNAVAILABLE'),
    );
    // The failed write alone counts for two seconds; after that the probe decides.
    for (const until = Date.now() + 2500; Date.now() < until;) {
      expect(await http(`${url}/health`)).toEqual(DOWN);
    }
    limitFiles(run, 'unlimited');
    await expect.poll(() => http(`${url}/health`)).toEqual(UP);
  });

  test('holds up a timer, which then catches up without drifting', async () => {
    const { url, run } = await startServer();
    const client = await stockClient(url);
    const { id } = await client.create({
      game: 'orchard',
      options: { intervalMs: 100, growths: 1000 },
    });
    await client.watch(id);
    limitFiles(run, 1);
    await expect.poll(() => run.output).toContain('The database failed');
    const { seq } = (await http(`${url}/api/rooms/${id}`)).body.room;
    limitFiles(run, 'unlimited');
    await expect.poll(() => client.updates.at(-1)?.seq).toBeGreaterThan(seq + 3);
    const [first] = client.updates;
    expect(client.updates.map(({ at }) => at)).toEqual(
      client.updates.map((_, n) => first.at + 100 * n),
    );
  });

  test('does not end a server whose log is on it too', async () => {
    const [port, database] = [await freePort(), temporaryDatabase()];
    const log = openSync(`${database}.log`, 'a');
    const run = runCli([`--port=${port}`, `--database=${database}`, `--game=${BROKEN_GAME}`], {
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    const url = `http://localhost:${port}`;
    const logged = () => readFileSync(`${database}.log`, 'utf8');
    await expect.poll(logged, { timeout: 45_000 }).toContain('Only this machine can connect');
    const breakRoom = () =>
      http(`${url}/api/rooms`, 'POST', { game: 'broken', options: { fails: true } });

    limitFiles(run, 1);
    await expect.poll(() => http(`${url}/health`)).toEqual(DOWN);
    // Node's console puts up with one refused line, and not with a second.
    for (let lines = 0; lines < 3; lines++)
      expect(await breakRoom()).toMatchObject({ status: 500 });
    limitFiles(run, 'unlimited');
    await expect.poll(() => http(`${url}/health`)).toEqual(UP);
    expect(logged()).not.toContain('A game or the server threw');
    await breakRoom();
    expect(logged()).toContain('A game or the server threw');
  });
});
