import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../../server/store/store.js';
import { ParlourError } from '../../../shared/protocol/errors.js';
import { startApp } from '../../support/app.js';
import { http, metric, refusal, stockClient } from '../../support/client.js';
import { badNetwork } from '../../support/network.js';
import { notebook, sdk, sitIn } from '../../support/sdk.js';

const start = () => startApp({ games: [notebook], rateLimit: false });
const outcomes = async (actions) =>
  (await Promise.allSettled(actions)).map(({ reason }) => reason?.code ?? 'ok');

/** Has the next commits go as listed: `lost` fails, and `unheard` fails after it has stored. */
function failCommits() {
  const { write } = Store.prototype;
  const fates = [];
  const spy = vi.spyOn(Store.prototype, 'write').mockImplementation(async function (changes) {
    const fate = fates.shift() ?? 'stored';
    const stored = fate === 'lost' ? null : await write.call(this, changes);
    if (fate === 'stored') return stored;
    throw new ParlourError('UNAVAILABLE', 'The database cannot be used right now.');
  });
  onTestFinished(() => spy.mockRestore());
  return fates;
}

test('actions keep their order when the first commit fails', async () => {
  const room = await sitIn(sdk((await start()).url), 'notebook');
  failCommits().push('lost');
  const seqs = await Promise.all([1, 2, 3, 4, 5, 6].map((note) => room.act({ note })));
  expect(room.state.notes).toEqual([1, 2, 3, 4, 5, 6]);
  expect(seqs).toEqual([2, 3, 4, 5, 6, 7]);
});

test(
  'whichever commits fail and actions are refused, the rest are stored once and in order',
  { tags: 'slow' },
  async () => {
    const client = sdk((await start()).url);
    const fates = failCommits();
    const fate = fc.constantFrom('stored', 'stored', 'lost', 'unheard');
    const property = fc.asyncProperty(
      fc.array(fc.boolean(), { minLength: 2, maxLength: 12 }),
      fc.array(fate, { maxLength: 6 }),
      async (legal, planned) => {
        fates.length = 0;
        const room = await sitIn(client, 'notebook');
        fates.push(...planned);
        const notes = legal.map((isLegal, n) => (isLegal ? n : -1));
        expect(await outcomes(notes.map((note) => room.act({ note })))).toEqual(
          legal.map((isLegal) => (isLegal ? 'ok' : 'ILLEGAL_ACTION')),
        );
        await expect.poll(() => room.state.notes).toEqual(notes.filter((note) => note >= 0));
      },
    );
    await fc.assert(property, { numRuns: 25 });
  },
);

test('no action waits for the answer to the one before', async () => {
  const server = await start();
  const network = await badNetwork(server);
  const room = await sitIn(sdk(network.url), 'notebook');
  network.deaf = true;
  const actions = [1, 2, 3].map((note) => room.act({ note }));
  const stored = async () => (await http(`${server.url}/api/rooms/${room.id}`)).body.room.state;
  await expect.poll(stored).toMatchObject({ notes: [1, 2, 3] });

  network.cut();
  Object.assign(network, { deaf: false, down: false });
  expect(await Promise.all(actions)).toEqual([2, 3, 4]);
  expect(room.state.notes).toEqual([1, 2, 3]);
});

test('a long run of refusals stays within the rate limit, and raises no alarm', async () => {
  const { url } = await startApp({ games: [notebook] });
  const room = await sitIn(sdk(url), 'notebook');
  const refused = await outcomes(Array.from({ length: 30 }, () => room.act({ note: -1 })));
  expect(refused).toEqual(Array(30).fill('ILLEGAL_ACTION'));
  for (const code of ['RATE_LIMITED', 'UNAVAILABLE']) {
    expect(await metric(url, `parlour_refusals_total{code="${code}"}`)).toBeNaN();
  }
});

test('an action is sent as it was when it was made', async () => {
  const room = await sitIn(sdk((await start()).url), 'notebook');
  failCommits().push('lost');
  const action = { note: 1 };
  const first = room.act(action);
  action.note = 2;
  await Promise.all([first, room.act(action)]);
  expect(room.state.notes).toEqual([1, 2]);
});

test('`follows` names a stored action of the same seat, and a repeat gets its first answer', async () => {
  const { url } = await start();
  const [ann, bo] = [await stockClient(url), await stockClient(url)];
  const { id: roomId } = await ann.create({ game: 'notebook', options: { seats: 2 } });
  await ann.sit(roomId);
  await bo.sit(roomId);
  const send = (player, id, follows) => player.act(roomId, { note: 1 }, { id, follows });

  expect(await send(ann, 'b', 'a')).toMatchObject(refusal('UNAVAILABLE'));
  expect(await send(ann, 'a')).toEqual({ ok: true, seq: 3 });
  expect(await send(bo, 'b', 'a')).toMatchObject(refusal('UNAVAILABLE'));
  expect(await send(ann, 'b', 'a')).toEqual({ ok: true, seq: 4 });
  expect(await send(ann, 'c', 'a')).toEqual({ ok: true, seq: 5 });
  expect(await send(ann, 'b', 'never')).toEqual({ ok: true, seq: 4 });
  expect(await send(ann, 'd', 7)).toMatchObject(refusal('BAD_REQUEST'));
  expect(await send(await stockClient(url), 'd', 'a')).toMatchObject(refusal('NOT_SEATED'));
});
