import { createHistogram } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectLean } from '../../peers/parlour-wire.js';
import { contest, FEW_SAMPLES, ratios } from '../contest.js';

const GAME = { id: 'cursors', options: { players: 2 } };
const SECONDS = 5;
const FLOOD = { senders: 10, signalsASecond: 300 };
/** It shares no factor with a limit's window, so that moves meet every part of one. */
const MOVES_A_SECOND = 13.7;

/** A room with two players. `onSignal` hears of every signal that reaches one of its spectators. */
async function openRoom(server, viewers, onSignal) {
  let roomId;
  async function enter(as, settings) {
    const connection = await connectLean(server.url, () => {}, settings);
    server.clients.push(connection);
    const { ask } = connection;
    roomId ??= (await ask('room:create', { game: GAME.id, options: GAME.options })).room.id;
    await ask('room:join', { roomId, as, patches: true });
    let actions = 0;
    return {
      signal: () => ask('room:signal', { roomId, data: { x: 640, y: 360 } }),
      act: () => ask('room:act', { roomId, id: String(actions++), action: {} }),
    };
  }
  const players = [await enter('player'), await enter('player')];
  for (let n = 0; n < viewers; n++) await enter('spectator', { onSignal });
  return { players, enter };
}

/** Calls `task` by the clock, whether or not its last call has ended. */
async function repeat(timesASecond, task) {
  const [startedAt, calls] = [performance.now(), []];
  for (let n = 0; n < timesASecond * SECONDS; n++) {
    const waitMs = startedAt + (n * 1000) / timesASecond - performance.now();
    if (waitMs > 0) await sleep(waitMs);
    calls.push(task());
  }
  await Promise.all(calls);
}

function stopwatch() {
  const delays = createHistogram();
  return {
    note: (since) => delays.record(Math.ceil((performance.now() - since) * 1000)),
    count: () => delays.count,
    figures: () => ({ p50: delays.percentile(50) / 1000, p99: delays.percentile(99) / 1000 }),
  };
}

export async function signals() {
  const viewers = 2000;
  let [watch, sentAt] = [];
  async function slice({ players: [sender] }) {
    watch = stopwatch();
    await repeat(1, () => {
      sentAt = performance.now();
      return sender.signal();
    });
    await sleep(1000);
    if (watch.count() !== viewers * SECONDS) throw new Error('Some signals did not arrive.');
    return watch.figures();
  }
  const prepare = (server) => openRoom(server, viewers, () => watch.note(sentAt));
  const by = await contest([{ name: 'Parlour', game: GAME, prepare }], slice);
  return {
    'A signal a second to 2,000 viewers: delay, p50, ms': by(({ p50 }) => p50),
    '… p99, ms': by(({ p99 }) => p99),
  };
}

/** The player who moves sends a cursor at 60 Hz too, and some spectators send all that they can. */
export async function flood() {
  const entry = (variant) => ({
    name: 'Parlour',
    game: GAME,
    variant,
    async prepare(server) {
      const { players, enter } = await openRoom(server, 50);
      const senders = [];
      while (senders.length < FLOOD.senders) {
        senders.push(await enter('spectator', { floods: true }));
      }
      return { mover: players[0], senders, flooded: variant === 'flood' };
    },
  });
  async function slice({ mover, senders, flooded }) {
    const watch = stopwatch();
    const moves = repeat(MOVES_A_SECOND, async () => {
      const sentAt = performance.now();
      await mover.act();
      watch.note(sentAt);
    });
    const noise = flooded && [
      repeat(60, mover.signal),
      ...senders.map(({ signal }) => repeat(FLOOD.signalsASecond, signal)),
    ];
    await Promise.all([moves, ...(noise || [])]);
    return watch.figures();
  }
  const by = await contest([entry('quiet'), entry('flood')], slice, { samples: FEW_SAMPLES });
  const [p50, p99] = [(sample) => sample.p50, (sample) => sample.p99];
  return {
    'A move with 60 spectators: answer, p50, ms': by(p50, 'quiet'),
    '… in a flood of signals': by(p50, 'flood'),
    '… ratio': ratios(by(p50, 'flood'), by(p50, 'quiet')),
    'The same move: p99, ms': by(p99, 'quiet'),
    '… in the flood': by(p99, 'flood'),
  };
}
