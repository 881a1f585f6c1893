import { expect, test } from 'vitest';
import { RATES } from '../../../server/limits/limits.js';
import { z } from '../../../shared/index.js';
import { startApp } from '../../support/app.js';
import { refusal, stockClient } from '../../support/client.js';
import { testClock } from '../../support/clock.js';
import { authenticate, userClient } from '../../support/users.js';
import { gathering, party, playing, refused } from './party.js';

function heardBy({ room }) {
  const heard = [];
  room.onSignal((signal) => heard.push(signal));
  return heard;
}

/** No rate's window ends by itself. */
function stillClock() {
  const clock = { ...testClock(), elapsedMs: 0, elapsed: () => clock.elapsedMs };
  return clock;
}

test('a signal reaches the other connections in any status, and is never stored', async () => {
  const { id, host, people, watch, read } = await gathering(['Ann', 'Bo']);
  const [ann, bo] = people;
  const [byAnn, byViewer] = [heardBy(ann), heardBy(await watch())];
  const { seq } = await read();
  await ann.room.signal({ at: 'waiting', unknown: 'dropped' });
  await host.room.start();
  await host.room.signal({ at: 'playing' });
  await bo.room.act({ say: 'bye' });
  await bo.room.signal({ at: 'finished' });

  await expect
    .poll(() => byViewer)
    .toEqual([
      { roomId: id, seat: 0, host: false, data: { at: 'waiting' } },
      { roomId: id, seat: null, host: true, data: { at: 'playing' } },
      { roomId: id, seat: 1, host: false, data: { at: 'finished' } },
    ]);
  await expect.poll(() => byAnn).toEqual(byViewer.slice(1));
  expect((await read()).seq).toBe(seq + 2);
});

test('one that is refused says why, and reaches nobody', async () => {
  const { url, id, host, people, watch } = await playing(['Ann', 'Bo']);
  const heard = heardBy(host);
  const { room } = people[0];
  const fits = 'é'.repeat((1024 - '{"at":"x"}'.length) / 2);
  await expect(room.signal({ at: 5 })).rejects.toEqual(refused('BAD_REQUEST', 'data.at'));
  await expect(room.signal()).rejects.toEqual(refused('BAD_REQUEST', 'data'));
  await expect(room.signal({ at: `${fits}é` })).rejects.toEqual(
    refused('BAD_REQUEST', '1024 bytes'),
  );
  await expect((await watch()).room.signal({ at: '' })).rejects.toEqual(refused('NOT_SEATED'));
  const unjoined = await stockClient(url, { token: people[0].client.token });
  expect(await unjoined.ask('room:signal', { roomId: id, data: { at: '' } })).toMatchObject(
    refusal('FORBIDDEN'),
  );
  // Nobody waits for this one, which must not be an unhandled rejection.
  void room.signal({ at: 5 });

  await room.signal({ at: `${fits}x` });
  await expect.poll(() => heard.map(({ data }) => data.at)).toEqual([`${fits}x`]);
});

test('a game without signals takes none', async () => {
  const { host } = await gathering([], { changes: { signals: undefined } });
  await expect(host.room.signal({ at: '' })).rejects.toEqual(refused('BAD_REQUEST', 'no signals'));
});

test('a flood of them costs no move', async () => {
  const clock = stillClock();
  const { url, id, people } = await playing(['Ann', 'Bo'], { clock });
  const ann = await stockClient(url, { token: people[0].client.token });
  await ann.sit(id);
  const signal = () => ann.ask('room:signal', { roomId: id, data: { at: '' } });
  const { count, seconds } = RATES.connectionSignals;
  const answers = await Promise.all(Array.from({ length: 2 * count }, signal));
  expect(answers.filter(({ ok }) => ok)).toHaveLength(count);
  expect(answers.at(-1).error).toMatchObject({
    code: 'RATE_LIMITED',
    retryAfterMs: seconds * 1000,
  });
  expect(await ann.act(id, { say: 'hi' })).toMatchObject({ ok: true });
  clock.elapsedMs += seconds * 1000;
  expect(await signal()).toEqual({ ok: true });
});

test(
  'spectators who use up a room’s budget do not silence its players',
  { tags: 'slow' },
  async () => {
    const signals = { schema: z.literal('clap'), from: 'anyone' };
    const { url, id, people } = await playing(['Ann', 'Bo'], {
      clock: stillClock(),
      changes: { signals },
    });
    const crowd = await Promise.all(Array.from({ length: 57 }, () => stockClient(url)));
    for (const viewer of crowd) await viewer.watch(id);
    const clap = (viewer) => viewer.ask('room:signal', { roomId: id, data: 'clap' });
    const answers = await Promise.all(
      crowd.flatMap((viewer) => [1, 2, 3, 4].map(() => clap(viewer))),
    );
    expect(answers.filter(({ ok }) => ok)).toHaveLength(RATES.roomSignals.count / 60);
    expect(answers.find(({ ok }) => !ok).error.message).toContain('in one room');
    await people[0].room.signal('clap');
  },
);

test(
  'in an open room, those who may not move use up nobody’s budget',
  { tags: 'slow' },
  async () => {
    const allow = ({ user, to }) => to === 'watch' || user !== null;
    const { url } = await startApp({ games: [party()], clock: stillClock(), authenticate, allow });
    const ann = await userClient(url, 'ann');
    const { id: roomId } = await ann.create({ game: 'party', open: true });
    const crowd = await Promise.all(Array.from({ length: 59 }, () => stockClient(url)));
    for (const viewer of [ann, ...crowd]) await viewer.watch(roomId);
    const signal = (viewer) => viewer.ask('room:signal', { roomId, data: { at: '' } });
    const answers = await Promise.all(
      crowd.flatMap((viewer) => [1, 2, 3, 4].map(() => signal(viewer))),
    );
    expect(await signal(ann)).toEqual({ ok: true });
    expect(new Set(answers.map(({ error }) => error.code))).toEqual(new Set(['FORBIDDEN']));
  },
);
