import { Socket } from 'socket.io-client';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startApp } from '../../support/app.js';
import { stockClient } from '../../support/client.js';
import { heavy } from '../../support/heavy.js';
import { badNetwork } from '../../support/network.js';
import { notebook, sdk, sitIn } from '../../support/sdk.js';

// The watchdog counts the ticks of an interval, so these tests give it its seconds by hand.
beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** Unlike `expect.poll`, it leaves the fake timers where they are. */
async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 1));
}

async function setUp() {
  const server = await startApp({ games: [notebook, heavy], rateLimit: false });
  const network = await badNetwork(server);
  const probes = { sent: 0, answered: 0 };
  const { emit } = Socket.prototype;
  vi.spyOn(Socket.prototype, 'emit').mockImplementation(function (name, ...rest) {
    if (name !== 'server:time') return emit.call(this, name, ...rest);
    probes.sent++;
    return emit.call(this, name, rest[0], (answer) => {
      probes.answered++;
      rest[1](answer);
    });
  });
  const client = sdk(network.url);
  await client.myRooms();

  /** Lets seconds pass, and gives those in which the server was probed. */
  async function probedIn(seconds, eachSecond = () => undefined) {
    const probed = [];
    for (let second = 1; second <= seconds; second++) {
      const { sent } = probes;
      vi.advanceTimersByTime(1000);
      if (probes.sent > sent) probed.push(second);
      await until(() => probes.answered === probes.sent);
      await eachSecond();
    }
    return probed;
  }
  function secondsToGiveUp() {
    let seconds = 0;
    for (; client.connected && seconds < 100; seconds++) vi.advanceTimersByTime(1000);
    return seconds;
  }
  return { server, network, client, probes, probedIn, secondsToGiveUp };
}

function stubPage() {
  const [document, window] = [new EventTarget(), new EventTarget()];
  vi.stubGlobal('document', document).stubGlobal('window', window);
  const show = (visible) => {
    document.hidden = !visible;
    document.dispatchEvent(new Event('visibilitychange'));
  };
  return { window, show };
}

test('a client in no room never probes', async () => {
  const { probedIn } = await setUp();
  expect(await probedIn(130)).toEqual([]);
});

test('a waiting room is probed only for the time, and soon only once a minute', async () => {
  const { client, probedIn } = await setUp();
  await sitIn(client, 'notebook', { seats: 2 });
  expect(await probedIn(170)).toEqual([2, 10, 42, 102, 162]);
});

test('a game is probed ever less once it stops, and only for the time while it moves', async () => {
  const { client, probedIn } = await setUp();
  const room = await sitIn(client, 'notebook');
  expect(await probedIn(90)).toEqual([2, 6, 20, 80]);
  await room.act({ note: 1 });
  expect(await probedIn(70, () => room.act({ note: 1 }))).toEqual([50]);
  expect(await probedIn(70)).toEqual([2, 6, 20]);
});

test.for([
  ['acts', (room) => room.act({ note: 1 })],
  ['reads over HTTP', (room) => room.history()],
])('someone who %s after a long quiet gives a silent server up in time', async ([, ask]) => {
  const { network, client, probedIn, secondsToGiveUp } = await setUp();
  const room = await sitIn(client, 'notebook');
  await probedIn(30);
  network.deaf = true;
  const asked = ask(room);
  expect(secondsToGiveUp()).toBeLessThanOrEqual(5);
  network.deaf = false;
  await asked;
});

test('so does someone who watches a game that was moving', async () => {
  const { server, network, client, probedIn, secondsToGiveUp } = await setUp();
  const player = await stockClient(server.url);
  const { id } = await player.create({ game: 'notebook' });
  await player.sit(id);
  const room = await client.join(id, { as: 'spectator' });
  await probedIn(30);
  await player.act(id, { note: 1 });
  await until(() => room.seq === 2);
  network.deaf = true;
  expect(secondsToGiveUp()).toBeLessThanOrEqual(5);
});

test('a hidden page is not probed for, until it is shown or comes online', async () => {
  const { window, show } = stubPage();
  const { client, probes, probedIn } = await setUp();
  await sitIn(client, 'notebook');
  show(false);
  expect(await probedIn(100)).toEqual([]);
  show(true);
  expect(probes.sent).toBe(1);
  await until(() => probes.answered === 1);
  window.dispatchEvent(new Event('online'));
  expect(probes.sent).toBe(2);
});

test('even a hidden page gives up on a large message that stops halfway', async () => {
  const { show } = stubPage();
  const { server, network, client, secondsToGiveUp } = await setUp();
  const { id } = await client.create({ game: 'heavy', open: true });
  await client.join(id, { as: 'spectator' });
  show(false);
  const events = vi.spyOn(Socket.prototype, 'onevent');
  network.bytesPerSecond = 5000;
  await (await stockClient(server.url)).act(id, { length: 80_000 });
  await until(() => events.mock.calls.some(([{ data }]) => data[0] === 'server:sending'));
  network.deaf = true;
  expect(secondsToGiveUp()).toBe(2 + 3 + 11);
});

test('the time is read again after the device has slept', async () => {
  const { server, client, probedIn } = await setUp();
  const room = await sitIn(client, 'notebook', { seats: 2 });
  await probedIn(50);
  // Many systems stop `performance.now()` while they sleep.
  const awake = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => awake() - 15_000);
  expect(await probedIn(3)).toEqual([1]);
  expect(Math.abs(room.now() - server.clock.now())).toBeLessThan(1000);
});

test('the time is read again when an update comes from the future', async () => {
  const { server, client, probedIn } = await setUp();
  const room = await sitIn(client, 'notebook');
  await probedIn(30);
  server.clock.setBy(3_600_000);
  await probedIn(3, () => room.act({ note: 1 }));
  expect(Math.abs(room.now() - server.clock.now())).toBeLessThan(1000);
});
