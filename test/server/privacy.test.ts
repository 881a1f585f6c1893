import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startApp } from '../support/app.js';
import { http, metric, seatedKalah, sowing, stockClient } from '../support/client.js';
import { startServer } from '../support/server.js';

const read = (url, paths) =>
  Promise.all(paths.map(async (path) => (await fetch(url + path)).text())).then(String);

const LISTS = [
  '/api/rooms',
  '/api/rooms?live=true',
  '/api/rooms?game=kalah&status=playing',
  '/api/boards',
  '/metrics',
  '/info',
];

/** Plays to the end and into a rematch, and gives the id of that. */
async function playToRematch(roomId, players) {
  await players[0].act(roomId, sowing(1));
  await players[0].act(roomId, sowing(1));
  await players[1].act(roomId, { type: 'resign' });
  for (const player of players) await player.must('room:rematch', { roomId });
  return (await players[0].sit(roomId)).room.next;
}

test(
  'neither a token nor its hash is in any log, answer or update, and no token is stored',
  { tags: 'slow' },
  async () => {
    const { url, run, database } = await startServer({ args: ['--log-level=debug'] });
    const clients = [await stockClient(url), await stockClient(url, { transports: ['polling'] })];
    let sent = '';
    for (const { socket } of clients) socket.io.engine.on('data', (packet) => (sent += packet));
    await clients[0].must('room:match', { game: 'kalah', name: 'Ann' });
    const { id } = (await clients[1].must('room:match', { game: 'kalah' })).room;
    const next = await playToRematch(id, clients);
    await clients[1].must('room:mine', {});
    const tooLong = clients[0].token.repeat(4);
    sent += await stockClient(url, { token: tooLong }).catch(JSON.stringify);
    sent += await read(url, [...LISTS, `/api/rooms/${next}`, `/api/rooms/${id}/updates`]);
    expect(sent).toContain('Ann');

    const stored = readFileSync(database, 'latin1') + readFileSync(`${database}-wal`, 'latin1');
    for (const { token } of clients) {
      const hash = createHash('sha256').update(token).digest('base64url');
      expect(stored).toContain(hash);
      expect(sent + run.output).not.toContain(hash);
      expect(sent + run.output + stored).not.toContain(token);
    }
  },
);

test('an unlisted room and its rematch are in no list or metric', async () => {
  const { url } = await startApp();
  const { id: listed, players } = await seatedKalah(url);
  const [ann, bo] = players;
  const { id } = await ann.create({ game: 'kalah', listed: false });
  const { id: open } = await ann.create({ game: 'kalah', open: true });
  await ann.watch(open);
  await ann.sit(id);
  let shown = await read(url, LISTS);
  await bo.sit(id);
  const next = await playToRematch(id, players);
  await read(url, [`/api/rooms/${id}`, `/rooms/${id}`]);
  shown += await read(url, LISTS);
  shown += JSON.stringify(await (await stockClient(url)).must('room:mine', {}));
  expect(shown).toContain(listed);
  for (const secret of [id, open, next]) expect(shown).not.toContain(secret);
});

test('pages allow nothing inline or foreign', async () => {
  const { url } = await startApp();
  for (const path of ['/', '/rooms/any']) {
    const { headers } = await fetch(url + path);
    expect(headers.get('content-security-policy')).toContain("default-src 'self'");
    expect(headers.get('content-security-policy')).not.toMatch(/unsafe|\*|http/);
    expect(headers.get('referrer-policy')).toBe('no-referrer');
  }
});

test('the metrics count rooms, connections, actions, refusals, commits and loop delay', async () => {
  const { url } = await startApp();
  const { id, players } = await seatedKalah(url);
  await players[0].act(id, sowing(1));
  await players[0].act(id, sowing(2));
  await http(`${url}/api/rooms/missing`);
  const expected = {
    parlour_rooms: 1,
    parlour_connections: 2,
    parlour_actions_total: 1,
    parlour_entries_total: 4,
    'parlour_refusals_total{code="NOT_YOUR_TURN"}': 1,
    'parlour_refusals_total{code="NOT_FOUND"}': 1,
    parlour_commit_seconds_count: 4,
  };
  for (const [name, value] of Object.entries(expected)) {
    expect(await metric(url, name), name).toBe(value);
  }
  expect(await metric(url, 'nodejs_eventloop_lag_p99_seconds')).toBeGreaterThanOrEqual(0);
});
