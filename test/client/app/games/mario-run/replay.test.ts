import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Replay } from '../../../../../client/app/games/mario-run/replay.js';
import { Tape } from '../../../../../client/app/games/mario-run/tape.js';

/** A finished run whose entry `seq` is at `tickOf(seq)`. */
function replayOf(seq, tickOf) {
  const stateAt = (seq) => ({ seq, tick: tickOf(seq), seed: 1 });
  const history = vi.fn(async (after, { limit }) =>
    Array.from({ length: Math.min(limit, seq - after) }, (_, n) => ({
      state: stateAt(after + 1 + n),
    })),
  );
  const onError = vi.fn();
  const tape = new Tape({ seq, state: stateAt(seq), history }, { onPage() {}, onError });
  const replay = new Replay(tape);
  async function frame(ms = 0) {
    const tick = replay.roll(ms);
    await setImmediate();
    return tick;
  }
  return { replay, history, onError, frame };
}

test('any moment of millions of entries is found in a few reads', async () => {
  // Busy, then standing still, then calm.
  const tickOf = (seq) => 3 * Math.min(seq, 1e6) + 12 * Math.max(seq - 1.2e6, 0);
  const { replay, history, frame } = replayOf(3e6, tickOf);
  for (const seq of [0, 1, 249, 250, 999_999, 1.2e6, 1_200_001, 2_345_678, 2_999_999, 3e6]) {
    history.mockClear();
    replay.seek(tickOf(seq));
    while (replay.loading) await frame();
    expect(await frame()).toBe(tickOf(seq));
    expect(replay.stateFor(tickOf(seq)).seq).toBe(seq);
    expect(history.mock.calls.length).toBeLessThan(25);
  }
});

test('it plays through without a stop, and reads each page once', async () => {
  const { replay, history, frame } = replayOf(25_000, (seq) => 4 * seq);
  replay.toggle();
  await frame();
  while (replay.playing) {
    const tick = await frame(250);
    expect([replay.loading, replay.stateFor(tick).seq]).toEqual([false, Math.floor(tick / 4)]);
  }
  expect([replay.tick, history.mock.calls.length]).toEqual([100_000, 100]);
});

test('a read that fails is told once, and made again when the viewer asks', async () => {
  const { replay, history, onError, frame } = replayOf(1000, (seq) => seq);
  history.mockRejectedValueOnce(new Error('No.'));
  replay.seek(5);
  expect([await frame(), await frame(), await frame()]).toEqual([1000, 1000, 1000]);
  expect([onError.mock.calls.length, history.mock.calls.length]).toEqual([1, 1]);
  replay.seek(6);
  expect([await frame(), await frame()]).toEqual([1000, 6]);
});
