import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inStore } from '../faults/crowd.js';
import { startApp } from '../support/app.js';
import { http, seatedKalah, sowing, stockClient } from '../support/client.js';
import { noCluster, useCluster } from '../support/cluster.js';
import { sql } from '../support/postgres.js';
import { runCli, temporaryDatabase } from '../support/server.js';

async function copy(from, to) {
  const run = runCli(['copy', '--from', from, '--to', to]);
  return { code: await run.exited, output: run.output };
}

/** Runs a server on the database for as long as `play` takes. */
async function serve(database, play) {
  const { app, url } = await startApp({ database, rateLimit: false });
  return play(url, app).finally(() => app.close());
}

const newBoard = async (url) => (await http(`${url}/api/boards`, 'POST')).body.id;
const sow = (url, id, pit) => http(`${url}/api/boards/${id}/pits/${pit}`, 'PUT');

const contents = (database) =>
  inStore(database, async (store) => {
    const rooms = [];
    for (const { header, summary } of await store.all(0, 1000)) {
      rooms.push({ header, summary, log: await store.entries(header.id, 0, 1000) });
    }
    return rooms;
  });

describe.skipIf(noCluster)('parlour copy', { timeout: 120_000 }, () => {
  const newCluster = useCluster();

  test('keeps every room, seat, history, action id and rematch, through an interruption', async () => {
    const [file, { database }] = [temporaryDatabase(), await newCluster()];
    const { ann, move } = await serve(file, async (url) => {
      const { id: roomId, players } = await seatedKalah(url);
      const move = { roomId, id: 'nul \0', action: sowing(1) };
      await players[0].must('room:act', move);
      await players[1].act(roomId, { type: 'resign' });
      for (const player of players) await player.must('room:rematch', { roomId });
      for (const player of [...players, players[1]])
        await player.must('room:match', { game: 'kalah' });
      await Promise.all(Array.from({ length: 100 }, () => newBoard(url)));
      const mario = await players[0].create({ game: 'mario' });
      await players[0].sit(mario.id);
      const coin = () => players[0].act(mario.id, { type: 'collect', points: 1 });
      await Promise.all(Array.from({ length: 450 }, coin));
      return { ann: players[0], move };
    });
    const original = await contents(file);

    expect(await contents(database)).toEqual([]);
    await sql(database, 'ALTER TABLE entries ADD CONSTRAINT interruption CHECK (seq < 400)');
    expect(await copy(file, database)).toEqual({
      code: 1,
      output: expect.stringContaining('run it again'),
    });
    expect(await contents(database)).toEqual(original.slice(0, 100));
    await sql(database, 'ALTER TABLE entries DROP CONSTRAINT interruption');
    expect(await copy(file, database)).toEqual({
      code: 0,
      output: 'Rooms copied: 5. Already there: 100.\n',
    });
    expect(await contents(database)).toEqual(original);

    await serve(database, async (url) => {
      const again = await stockClient(url, { token: ann.token });
      expect((await again.must('room:mine', {})).rooms).toHaveLength(4);
      expect(await again.ask('room:act', move)).toEqual({ ok: true, seq: 3 });
      const newest = await newBoard(url);
      expect((await http(`${url}/api/boards`)).body.at(-1).id).toBe(newest);
    });
  });

  test('a later run brings new play over, and never overwrites play on the target', async () => {
    const [file, { database }] = [temporaryDatabase(), await newCluster()];
    const ids = await serve(file, async (url) => [
      await newBoard(url),
      await newBoard(url),
      await newBoard(url),
    ]);
    const [onFile, onTarget, onBoth] = ids;
    await copy(file, database);
    const play = (boards, pit) => async (url) => {
      for (const id of boards) await sow(url, id, pit);
      await (await stockClient(url)).must('room:match', { game: 'kalah' });
    };
    await serve(file, play([onFile, onBoth], 'TWO'));
    await serve(database, play([onTarget, onBoth], 'THREE'));
    const [old, fresh] = [await contents(file), await contents(database)];

    const { code, output } = await copy(file, database);
    expect(code).toBe(1);
    expect(output).toContain(`stay as PostgreSQL has them: ${onBoth}.`);
    const outsought = { ...old[3], header: { ...old[3].header, seekKey: null } };
    expect(await contents(database)).toEqual([old[0], ...fresh.slice(1), outsought]);
  });

  test('a code is kept, and follows a rematch that a later run brings over', async () => {
    const [file, { database }] = [temporaryDatabase(), await newCluster()];
    const find = (code) =>
      serve(database, async (url) => (await http(`${url}/api/codes/${code}`)).body.roomId);
    const rematch = (roomId) =>
      serve(file, async (url, app) => {
        await app.parlour.close(roomId);
        await (await stockClient(url)).must('room:rematch', { roomId });
        return (await app.parlour.read(roomId)).next;
      });
    const { id, code } = await serve(file, (_url, app) =>
      app.parlour.create({ game: 'kalah', open: true, code: true }),
    );
    const second = await rematch(id);
    expect((await copy(file, database)).output).toBe('Rooms copied: 2. Already there: 0.\n');
    expect(await find(code)).toBe(second);

    const fourth = await rematch(await rematch(second));
    expect((await copy(file, database)).output).toBe('Rooms copied: 3. Already there: 1.\n');
    expect(await find(code)).toBe(fourth);
  });

  test('refuses a file that is in use or missing, and swapped flags', async () => {
    const { database } = await newCluster();
    const [{ database: inUse }, missing] = [await startApp(), temporaryDatabase()];
    const refused = (words) => ({ code: 1, output: expect.stringContaining(words) });
    expect(await copy(inUse, database)).toEqual(refused('Parlour server is already using'));
    expect(await copy(missing, database)).toEqual(refused('no such file'));
    expect(existsSync(missing)).toBe(false);
    expect(await copy(database, inUse)).toEqual({
      code: 1,
      output: 'Give --from a SQLite file, and --to a postgres:// URL.\n',
    });
  });
});
