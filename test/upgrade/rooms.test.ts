import { describe, expect, onTestFinished, test } from 'vitest';
import { sowing } from '../support/client.js';
import { noPostgres, usePostgres } from '../support/postgres.js';
import { get, readAnswers } from './answers.js';
import { recording } from './fixtures.js';
import { player } from './player.js';
import { expectRecordedAnswers, releasedDatabase, releasedFile, serveAt } from './release.js';

const HOUR_MS = 3_600_000;

describe('a SQLite file of version 0.1.0', () => checkUpgrade(recording('sqlite'), releasedFile));

describe.skipIf(noPostgres)('a PostgreSQL database of version 0.1.0', () => {
  const postgres = usePostgres();
  checkUpgrade(recording('postgres'), () => releasedDatabase(postgres));
});

function connect(url, name) {
  const someone = player(url, name);
  onTestFinished(someone.close);
  return someone;
}

/** From the state that the release showed. */
function resultOf({ game, status, state }) {
  if (status !== 'finished' || game === 'orchard') return undefined;
  if (game === 'mario-run') return { winners: [], scores: [state.distance] };
  const outcome =
    state.winner === 'draw' ? { winners: [], draw: true } : { winners: [state.winner] };
  return { ...outcome, scores: state.stores };
}

function checkUpgrade(recorded, restore) {
  const { at, ids, actions, puts, answers } = recorded;
  const serve = async (laterMs = 0) => serveAt(at + laterMs, await restore());
  const look = async (url, name) => (await get(`${url}/api/rooms/${ids[name]}`)).room;

  test('gives the same answers, and adds only creation times and results', async () => {
    const upgraded = (room) => ({ ...room, createdAt: expect.any(Number), result: resultOf(room) });
    const upgradedHistory = (updates, { game }) =>
      updates.map((update, seq) =>
        updates[seq - 1]?.status === 'finished'
          ? update
          : { ...update, result: resultOf({ ...update, game }) },
      );
    const each = (byName, change) =>
      Object.fromEntries(Object.entries(byName).map(([name, it]) => [name, change(it, name)]));

    expect(await readAnswers(await serve(), ids)).toEqual({
      rooms: each(answers.rooms, upgraded),
      histories: each(answers.histories, (all, name) => upgradedHistory(all, answers.rooms[name])),
      mine: each(answers.mine, (all) => all.map((own) => ({ ...own, room: upgraded(own.room) }))),
      listed: answers.listed.map(upgraded),
      finished: answers.finished.map(upgraded),
      boards: answers.boards,
    });
  });

  test('gives a history from any point as it does from the start', async () => {
    const url = await serve();
    for (const id of Object.values(ids)) {
      const read = async (query) => (await get(`${url}/api/rooms/${id}/updates${query}`)).updates;
      const all = await read('');
      for (const { seq } of all) expect(await read(`?after=${seq}`)).toEqual(all.slice(seq + 1));
    }
  });

  test('answers every resent action as it did at first, and applies none', async () => {
    const url = await expectRecordedAnswers(await restore(), recorded);
    for (const { name, request, seq } of actions) {
      expect(await connect(url, name).must('room:act', request)).toEqual({ ok: true, seq });
    }
    for (const { path, headers, board } of puts) {
      expect(await get(url + path, { method: 'PUT', headers })).toEqual(board);
    }
    expect(await readAnswers(url, ids)).toMatchObject(answers);
  });

  test('lets seats fill, matches meet, and people and bots play on', async () => {
    const url = await serve();
    const [bo, cy] = [connect(url, 'Bo'), connect(url, 'Cy')];
    const started = { seat: 1, room: { status: 'playing' } };
    expect(await bo.sit(ids['kalah, waiting'])).toMatchObject(started);
    await cy.sit(ids['kalah, seeking']);
    const matched = await bo.must('room:match', { game: 'kalah' });
    expect([matched, matched.room.id]).toMatchObject([started, ids['kalah, seeking']]);

    const move = (someone, name) => {
      const { id: roomId, seq: after } = answers.rooms[name];
      return someone.must('room:act', { roomId, id: 'new', action: sowing(2), after });
    };
    expect((await move(bo, 'kalah, running')).seq).toBe(answers.rooms['kalah, running'].seq + 1);
    const { seq } = await move(cy, 'kalah, with a bot');
    await expect.poll(async () => (await look(url, 'kalah, with a bot')).seq).toBeGreaterThan(seq);
  });

  test('makes a rematch that was half asked for, and no second one', async () => {
    const url = await serve();
    const ann = connect(url, 'Ann');
    await ann.rematch(ids['kalah, drawn']);
    const { next, result } = await look(url, 'kalah, drawn');
    expect(result).toEqual({ winners: [], draw: true, scores: [0, 0] });
    expect(await ann.sit(next)).toMatchObject({ seat: 1, room: { status: 'playing' } });

    for (const name of ['kalah, won', 'kalah, open', 'kalah, bots only', 'mario, dead']) {
      await ann.rematch(ids[name]);
      const { seq, next } = answers.rooms[name];
      expect(await look(url, name)).toMatchObject({ seq, next });
    }
  });

  test('runs the timers that came due meanwhile, with nobody there', async () => {
    const url = await serve(2 * HOUR_MS);
    const finished = async () => (await get(`${url}/api/rooms?status=finished`)).rooms;
    await expect
      .poll(async () => (await finished()).map(({ id }) => id))
      .toEqual(expect.arrayContaining([ids['kalah, on the clock'], ids['orchard, growing']]));
    expect((await look(url, 'kalah, on the clock')).result.winners).toEqual([1]);
  });
}
