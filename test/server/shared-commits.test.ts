import { expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../server/store/store.js';
import { ParlourError } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { refusal, stockClient } from '../support/client.js';
import { times } from '../support/times.js';
import { world } from '../support/world.js';

const ok = (seq) => ({ ok: true, seq });

/** Holds the commit of a request until `open` is called. */
async function holdCommit(request) {
  const { write } = Store.prototype;
  const writes = vi.spyOn(Store.prototype, 'write');
  onTestFinished(() => writes.mockRestore());
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  writes.mockImplementationOnce(function (changes) {
    return gate.then(() => write.call(this, changes));
  });
  const held = request();
  await vi.waitUntil(() => writes.mock.calls.length === 1);
  return { writes, held, open };
}

/** A room for three in which Ann has a seat. The commit of Cy's is held. */
async function heldSeat() {
  const { app, url } = await startApp({ games: [world] });
  const [ann, cy] = await times(2, () => stockClient(url));
  const { id } = await ann.create({ game: 'world', options: { seats: 3 } });
  await ann.sit(id, 'Ann');
  const { open } = await holdCommit(() => cy.sit(id, 'Cy'));
  return { app, url, id, ann, open };
}

/** A room of two whose next commit is held, so that whatever is sent meanwhile waits together. */
async function heldRoom(options) {
  const { app, url } = await startApp({ games: [world] });
  const [ann, bo] = await times(2, () => stockClient(url));
  const { id } = await ann.create({ game: 'world', options });
  await ann.sit(id);
  await bo.sit(id);
  await ann.act(id, { move: 0 }, { id: 'stored' });

  const { writes, held, open } = await holdCommit(() => bo.act(id, { move: 1 }));

  return {
    app,
    id,
    ann,
    bo,
    writes,
    /** Gives the answers to these actions, which come after the entry 4. */
    async release(answers) {
      await Promise.all([ann, bo].map((client) => client.ask('server:time', {})));
      open();
      expect(await held).toEqual(ok(4));
      return Promise.all(answers);
    },
  };
}

test('commands that wait together share one commit, and each sees the one before', async () => {
  const { id, ann, bo, writes, release } = await heldRoom();
  const sent = Array.from({ length: 20 }, (_, n) => [ann, bo][n % 2].act(id, { move: 5 }));
  const seqs = (await release(sent)).map(({ seq }) => seq);
  expect(seqs.toSorted((a, b) => a - b)).toEqual(sent.map((_, n) => n + 5));
  expect(writes.mock.calls.map(([changes]) => changes.length)).toEqual([1, 20]);
  await expect.poll(() => ann.updates.at(-1).state.things[5].x).toBe(20);
});

test('a failed commit fails all that built on it, refusals too, and shows nothing', async () => {
  const { app, id, ann, writes, release } = await heldRoom();
  writes.mockRejectedValueOnce(new ParlourError('UNAVAILABLE', 'The disk failed.'));
  const sent = [ann.act(id, { move: 2 }), ann.act(id, { end: true }), ann.act(id, { move: 3 })];
  expect(await release(sent)).toMatchObject(sent.map(() => refusal('UNAVAILABLE')));
  expect(ann.updates.at(-1).seq).toBe(4);
  expect(await ann.act(id, { move: 3 })).toEqual(ok(5));
  expect((await app.parlour.read(id)).state.things[2].x).toBe(0);
});

test('repeats and refusals among them change nothing for the rest', async () => {
  const { app, id, ann, release } = await heldRoom();
  const answers = await release([
    ann.act(id, { move: 2 }, { id: 'a', follows: 'stored' }),
    ann.act(id, { move: 0 }, { id: 'stored' }),
    ann.act(id, { move: 2 }, { id: 'a' }),
    ann.act(id, { move: 99 }, { id: 'b', follows: 'a' }),
    ann.act(id, { move: 2 }, { id: 'c', follows: 'b' }),
    ann.act(id, { end: true }, { id: 'd', follows: 'a' }),
    ann.act(id, { move: 2 }, { id: 'a' }),
    ann.act(id, { move: 2 }, { id: 'e' }),
  ]);
  expect(answers).toMatchObject([
    ok(5),
    ok(3),
    ok(5),
    refusal('ILLEGAL_ACTION'),
    refusal('UNAVAILABLE'),
    ok(6),
    ok(5),
    refusal('GAME_OVER'),
  ]);
  const { things } = (await app.parlour.read(id)).state;
  expect(things.slice(0, 3).map(({ x }) => x)).toEqual([1, 1, 1]);
});

test('a refusal that rested on a repeat is taken back', async () => {
  const { id, ann, release } = await heldRoom();
  const sent = [ann.act(id, { end: true }, { id: 'stored' }), ann.act(id, { move: 2 })];
  expect(await release(sent)).toEqual([ok(3), ok(5)]);
});

test('actions that share a commit with their own seat keep their order, and count once', async () => {
  const { url, id, open } = await heldSeat();
  const bo = await stockClient(url);
  const tab = await stockClient(url, { token: bo.token });
  const seated = tab.sit(id);
  await tab.ask('server:time', {});
  const sent = [
    bo.act(id, { move: 2 }, { follows: 'never sent' }),
    bo.act(id, { end: true }, { id: 'last' }),
    bo.act(id, { end: true }, { id: 'last' }),
  ];
  await bo.ask('server:time', {});
  open();
  await seated;
  expect(await Promise.all(sent)).toMatchObject([refusal('UNAVAILABLE'), ok(4), ok(4)]);
});

test('a tab that leaves does not free the seat that another has just come back to', async () => {
  const { app, url, id, ann, open } = await heldSeat();
  const tab = await stockClient(url, { token: ann.token });
  const back = tab.sit(id);
  await tab.ask('server:time', {});
  const left = ann.must('room:leave', { roomId: id });
  await ann.ask('server:time', {});
  open();
  await Promise.all([back, left]);
  expect((await app.parlour.read(id)).seats).toEqual([{ name: 'Ann' }, { name: 'Cy' }, null]);
});

test('large states share a commit in fewer, so that whoever takes them whole keeps up', async () => {
  const { id, ann, writes, release } = await heldRoom({ things: 2700 });
  const answers = await release(Array.from({ length: 40 }, () => ann.act(id, { move: 5 })));
  expect(answers.at(-1)).toEqual(ok(44));
  expect(Math.max(...writes.mock.calls.map(([changes]) => changes.length))).toBe(6);
});
