import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../server/store/store.js';
import { ParlourError, Random } from '../../shared/index.js';
import { startApp } from '../support/app.js';
import { noCluster, startApps, useCluster } from '../support/cluster.js';
import { badNetwork } from '../support/network.js';
import { startProxy } from '../support/proxy.js';
import { append, notebook, sdk } from '../support/sdk.js';

const OPTIONS = { games: [{ ...notebook, turn: () => 0 }], rateLimit: false };

/** Some writes fail, half of them after they have gone through. */
function spoilWrites(random) {
  const { write } = Store.prototype;
  const spy = vi.spyOn(Store.prototype, 'write').mockImplementation(async function (changes) {
    const luck = random.int(0, 11);
    const stored = luck === 0 ? [] : await write.call(this, changes);
    if (luck <= 1) throw new ParlourError('UNAVAILABLE', 'The write has failed.');
    return stored;
  });
  onTestFinished(() => spy.mockRestore());
}

/** Two handles on a bad network and a second tab all act for one seat. Gives what went wrong. */
async function playAtRandom(servers, { open = false, polling = false } = {}) {
  const random = new Random([process.env.SEED, servers.length, open, polling].join());
  const urls = servers.map(({ url }) => url);
  const proxy = await startProxy(urls, { roundTripMs: 10 });
  onTestFinished(proxy.close);
  const network = await badNetwork(proxy, { noWebSockets: polling });
  const client = sdk(network.url);
  const { id } = await client.create({ game: 'notebook', open: open });
  const tab = sdk(urls[0], { token: client.token });
  const rooms = await Promise.all(
    [client, client, tab].map((each) => each.join(id, { as: 'player', predict: append })),
  );
  spoilWrites(new Random(random.nextSeed()));

  const faults = [];
  const refused = new Set();
  const look = () => {
    for (const { state, predicted } of rooms) {
      const { notes } = predicted;
      if (new Set(notes).size < notes.length) faults.push(`Twice: ${notes}`);
      if (state.notes.some((note, n) => notes[n] !== note)) faults.push(`Not on top: ${notes}`);
      if (notes.some((note) => refused.has(note))) faults.push(`Refused: ${notes}`);
    }
  };
  for (const room of rooms) [room.onChange, room.onUpdate].forEach((on) => on(look));

  const acts = [];
  function act() {
    const room = random.pick(rooms);
    const note = (acts.length + 1) * (random.int(0, 7) === 0 ? -1 : 1);
    acts.push(room.act({ note }).catch(() => refused.add(note) && look()));
    if (room.predicted.notes.at(-1) !== note) faults.push(`Not shown: ${note}`);
  }
  for (let round = 0; round < 6; round++) {
    for (let n = 0; n < 25; n++) {
      act();
      await random.pick([() => undefined, setImmediate, () => sleep(random.int(1, 8))])();
    }
    if (round % 2 === 0) {
      random.pick([network.cut, network.cutSilently])();
      network.down = false;
    } else await Promise.all(acts);
  }

  for (const room of rooms) {
    await expect.poll(() => room.state.notes.length).toBe(acts.length - refused.size);
    expect(room.predicted).toBe(room.state);
  }
  return faults;
}

test.for([{}, { open: true }, { polling: true }])(
  'no predicted action ever shows twice, with %j',
  async (setting) => {
    expect(await playAtRandom([await startApp(OPTIONS)], setting)).toEqual([]);
  },
);

describe.skipIf(noCluster)('on two servers', () => {
  const newCluster = useCluster();

  test('no predicted action shows twice, whichever of them stores it', async () => {
    expect(await playAtRandom(await startApps(2, await newCluster(), OPTIONS))).toEqual([]);
  });
});
