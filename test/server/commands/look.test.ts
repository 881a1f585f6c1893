import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { defineGame, z } from '../../../shared/index.js';
import { BUILT_IN_GAMES } from '../../../server/games/built-in.js';
import { openDatabase } from '../../../server/store/open.js';
import { startApp } from '../../support/app.js';
import { seatedKalah, sowing, stockClient } from '../../support/client.js';
import { noPostgres, POSTGRES_PASSWORD, sql, usePostgres } from '../../support/postgres.js';
import { CLI, runCli, temporaryDatabase } from '../../support/server.js';
import { recording } from '../../upgrade/fixtures.js';
import { releasedDatabase, releasedFile } from '../../upgrade/release.js';
import { finishCli } from './finish.js';

/** The command does not have this game. Its state is large enough to be stored in patches. */
const diary = defineGame({
  id: 'diary',
  options: z.object({}),
  action: z.string(),
  seats: () => 1,
  setup: () => ({ secret: 'x'.repeat(2000), count: 0, last: '' }),
  act: (state, last) => ({ state: { ...state, count: state.count + 1, last }, events: [{ last }] }),
  view: ({ count }) => ({ count }),
  finished: () => false,
});

const serve = (database) =>
  startApp({
    database,
    games: [diary, ...BUILT_IN_GAMES.map(({ game }) => game)],
    rateLimit: false,
  });

async function look(database, ...args) {
  const run = runCli([...args, `--database=${database}`]);
  let printed = '';
  run.child.stdout.on('data', (text) => (printed += text));
  expect(await run.exited, run.output).toBe(0);
  return args.includes('--json') ? JSON.parse(printed) : run.output;
}

const idsIn = async (database, ...flags) =>
  (await look(database, 'rooms', '--json', ...flags)).map(({ id }) => id);

async function query(location, text) {
  const database = await openDatabase(location, 'visitor');
  return database.query(text, []).finally(() => database.close());
}

function onEitherDatabase({ empty, released, contents }) {
  test('rooms lists and filters the rooms of a running server', async () => {
    const { app, url, database } = await serve(await empty());
    expect(await look(database, 'rooms')).toBe('No rooms were found.\n');
    const kalah = await seatedKalah(url);
    await kalah.players[0].act(kalah.id, { type: 'resign' });
    // Rooms are read in stretches of serials, and deleted ones leave gaps.
    await query(
      database,
      database.startsWith('postgres')
        ? `SELECT setval('rooms_serial_seq', 2500)`
        : 'UPDATE sqlite_sequence SET seq = 2500 RETURNING 1',
    );
    const own = await app.parlour.create({ game: 'diary', listed: false, collection: 'Cup' });
    const open = await app.parlour.create({ game: 'kalah', open: true });
    const deleted = await app.parlour.create({ game: 'kalah' });
    await query(database, `UPDATE rooms SET deleted = true WHERE id = '${deleted.id}' RETURNING 1`);

    const table = await look(database, 'rooms');
    expect(table.replace(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g, 'YYYY-MM-DD hh:mm:ss')).toBe(
      `ID                                    GAME   STATUS    ENTRIES  LAST ENTRY (UTC)     PLAYERS
${open.id}  kalah  playing   1        YYYY-MM-DD hh:mm:ss  (anyone)
${own.id}  diary  waiting   1        YYYY-MM-DD hh:mm:ss  (free)
${kalah.id}  kalah  finished  4        YYYY-MM-DD hh:mm:ss  Ann, Bo (won)
`,
    );
    expect(await idsIn(database, '--game= Kalah', '--order=OLDEST', '--limit=all')).toEqual([
      kalah.id,
      open.id,
    ]);
    expect(await idsIn(database, '--status=Playing')).toEqual([open.id]);
    expect(await idsIn(database, '--collection=Cup')).toEqual([own.id]);
    expect(await idsIn(database, '--player=aNN')).toEqual([kalah.id]);
    expect(await idsIn(database, '--game=chess')).toEqual([]);
    expect(await look(database, 'rooms', '--limit=2')).toMatch(/\(free\)\nThere are more rooms/);
  });

  test('show prints a room and its log, and no hash', async () => {
    const { url, database } = await serve(await empty());
    const { id, players } = await seatedKalah(url);
    await players[0].act(id, sowing(1));
    await players[0].act(id, { type: 'resign' });
    const [{ owner }] = await query(database, 'SELECT owner FROM owners');
    const [{ creator }] = await query(database, 'SELECT creator FROM rooms');

    const text = await look(database, 'show', ` <${url}/rooms/${id.toUpperCase()}/?move=3> `);
    expect(text).toMatch(new RegExp(`^Room +${id}\nGame +kalah\n`));
    expect(text).toMatch(/^Seat 1 +"Bo"\nResult +{"winners":\[1\]/m);
    expect(text).toMatch(/^2 .* start\n +seat 1 +"Bo"\n +status +playing\n/m);
    expect(text).toMatch(/^3 .* act by seat 0 {"type":"sow","pit":1}\n +event +{"type":"sow/m);

    const shown = await look(database, 'show', id.replace('-', '-\n '), '--json');
    expect(shown.room).toMatchObject({ id, seq: 4, status: 'finished', state: { winner: 1 } });
    expect(shown.room.seats).toEqual([{ name: 'Ann' }, { name: 'Bo' }]);
    expect(shown.entries.map(({ kind }) => kind)).toEqual(['create', 'sit', 'start', 'act', 'act']);
    expect(shown.entries[3]).toMatchObject({ seq: 3, seat: 0, action: sowing(1) });
    const all = text + JSON.stringify([shown, await look(database, 'rooms', '--json')]);
    for (const hash of [owner.replace('+', ''), creator]) expect(all).not.toContain(hash);

    expect(await finishCli(['show', 'nothing', `--database=${database}`])).toEqual({
      code: 1,
      output: 'There is no room "nothing".\n',
    });
  });

  test('a reserved room is found and shown by its users’ ids', async () => {
    const { app, database } = await serve(await empty());
    const players = [
      { id: 'u-17', name: 'Ann' },
      { id: 'u-170', name: 'Bo' },
    ];
    const { id } = await app.parlour.create({ game: 'kalah', players, key: 'final' });
    await app.parlour.create({ game: 'diary', players: players.slice(1) });
    expect(await look(database, 'rooms', '--json', '--player=u-17')).toMatchObject([
      {
        id,
        key: 'final',
        seats: [
          { name: 'Ann', user: 'u-17' },
          { name: 'Bo', user: 'u-170' },
        ],
      },
    ]);
    expect(await look(database, 'show', id)).toMatch(/^Seat 0 +"Ann", user "u-17"$/m);
  });

  test('show streams a long log of patches, as text, to a reader who may leave', async () => {
    const { app, url, database } = await serve(await empty());
    const hostile = '\u001b[2J\u009b31m\u007f\r\n\u202eevil\u2028\ud800';
    const { id } = await app.parlour.create({ game: 'diary', data: { round: 2 } });
    await (await stockClient(url)).sit(id, 'Ann\u202ex');
    for (let round = 0; round < 12; round++) {
      const act = () => app.parlour.act(id, { seat: 0, action: hostile });
      await Promise.all(Array.from({ length: 100 }, act));
    }
    expect(await query(database, 'SELECT seq FROM entries WHERE whole_seq > 0')).not.toEqual([]);

    const { room, entries } = await look(database, 'show', id, '--json', '--states');
    expect(room).toMatchObject({ data: { round: 2 }, state: (await app.parlour.read(id)).state });
    expect(entries.slice(1).map(({ state }) => state.count)).toEqual([...Array(1201).keys()]);
    expect(entries.at(-1)).toMatchObject({ action: hostile, state: { last: hostile } });
    expect(await look(database, 'show', id)).toMatch(/^[ -~\n]+$/);
    expect(await look(database, 'rooms')).toMatch(/^[ -~\n]+$/);

    const piped = spawn('bash', [
      '-o',
      'pipefail',
      '-c',
      '"$@" | head -n 1',
      '-',
      process.execPath,
      CLI,
      'show',
      id,
      '--states',
      `--database=${database}`,
    ]);
    let output = '';
    for (const stream of [piped.stdout, piped.stderr])
      stream.on('data', (text) => (output += text));
    const [code] = await once(piped, 'close');
    expect({ code, output }).toEqual({ code: 0, output: `Room        ${id}\n` });
  });

  test('both read what version 0.1.0 stored, and leave it as it is', async () => {
    const [database, { answers }] = await released();
    const before = await contents(database);
    const listed = await look(database, 'rooms', '--json');
    const rooms = Object.entries(answers.rooms);
    expect(listed).toHaveLength(rooms.length);
    for (const [, { id, game, status, seq, seats, next }] of rooms) {
      expect(listed).toContainEqual(
        expect.objectContaining({ id, game, status, seq, seats, ...(next && { next }) }),
      );
    }

    const [name, { id, next }] = rooms.find(([, room]) => room.game === 'kalah' && room.next);
    const { entries } = await look(database, 'show', id, '--json', '--states');
    const course = ({ seq, at, status, events, state }) => ({
      seq,
      at,
      status,
      events,
      pits: state.pits,
    });
    expect(entries.map(course)).toEqual(answers.histories[name].map(course));
    expect(entries.find(({ changes }) => changes?.next).changes.next).toBe(next);
    expect(await contents(database)).toEqual(before);
  });
}

const filesBeside = (file) => [readdirSync(dirname(file)), readFileSync(file, 'base64')];

describe('on SQLite', { timeout: 180_000 }, () => {
  onEitherDatabase({
    empty: temporaryDatabase,
    released: () => [releasedFile(), recording('sqlite')],
    contents: filesBeside,
  });

  test('a read-only backup is read as it is', async () => {
    const { url, database } = await serve();
    const { id } = await seatedKalah(url);
    const backup = temporaryDatabase();
    await look(database, 'backup', backup);
    chmodSync(backup, 0o400);
    const before = filesBeside(backup);
    expect(await idsIn(backup)).toEqual([id]);
    expect(filesBeside(backup)).toEqual(before);
  });

  test.for([
    [[], 'cannot be opened: no such file'],
    [['--status=over'], 'Allowed choices are waiting, playing, finished'],
    [['--limit=0'], 'Use a whole number from 1'],
  ])('rooms %s names its problem, and makes no file', async ([flags, problem]) => {
    const file = temporaryDatabase();
    const ending = await finishCli(['rooms', ...flags, `--database=${file}`]);
    expect(ending).toEqual({ code: 1, output: expect.stringContaining(problem) });
    expect(readdirSync(dirname(file))).toEqual([]);
  });
});

describe.skipIf(noPostgres)('on PostgreSQL', { timeout: 180_000 }, () => {
  const postgres = usePostgres();
  onEitherDatabase({
    empty: () => postgres.createDatabase(),
    released: async () => [await releasedDatabase(postgres), recording('postgres')],
    contents: (url) => postgres.dump(url),
  });

  test('an empty database gets no tables', async () => {
    const url = await postgres.createDatabase();
    const { code, output } = await finishCli(['rooms', `--database=${url}`]);
    expect([code, output]).toEqual([1, expect.stringContaining('no server has used it')]);
    expect(output).not.toContain(POSTGRES_PASSWORD);
    expect(await sql(url, `SELECT FROM pg_tables WHERE schemaname = 'public'`)).toEqual([]);
  });
});
