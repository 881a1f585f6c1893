import { describe, expect, test } from 'vitest';
import { kalah } from '../../../../shared/games/kalah/game.js';
import { act, play, setup } from './table.js';

const TEN_MINUTES = 600_000;
const ILLEGAL = { refused: 'ILLEGAL_ACTION' };
const clock = { initialMs: 10_000, incrementMs: 1000 };

/** Both sides have moved, and the time of seat 0 has run since 2000. */
const timedGame = () => play(play(setup({ clock }), 1, { now: 1000 }), 1, { now: 2000 });

test.each([0, 1])('seat %i may resign, on the move or not', (seat) => {
  const { state, events } = act(setup(), 'resign', { seat });
  expect(events).toEqual([{ type: 'end', winner: 1 - seat, ending: 'resignation' }]);
  expect(state).toMatchObject({ pits: setup().pits, winner: 1 - seat, ending: 'resignation' });
  expect(kalah.finished(state)).toBe(true);
});

describe('clocks', () => {
  test('are absent unless asked for', () => {
    expect(kalah.wakeAt(play(play(setup(), 1), 1))).toBeNull();
  });

  test('start once both sides have moved, however often the first did', () => {
    const twice = play(play(setup({ clock }), 0, { now: 50_000 }), 1, { now: 60_000 });
    expect(kalah.wakeAt(twice)).toBeNull();
    expect(kalah.wakeAt(play(twice, 1, { now: 70_000 }))).toBe(80_000);
  });

  test('add the increment to each move, also one that earns another', () => {
    const position = { pits: [Array(3).fill(1), Array(3).fill(2)], stores: [0, 0], turn: 0 };
    const running = play(play(setup({ position, clock }), 0), 0);
    const again = play(running, 2, { now: 3000 });
    expect(again).toMatchObject({ turn: 0, clock: { remainingMs: [8000, 10_000] } });
    expect(kalah.wakeAt(again)).toBe(11_000);
  });

  test('lose the game for the side whose flag falls, whatever the stores', () => {
    const ahead = { ...timedGame(), stores: [60, 0] };
    const { state, events } = kalah.wake(ahead, kalah.wakeAt(ahead));
    expect(events).toEqual([{ type: 'end', winner: 1, ending: 'time' }]);
    expect(state.clock.remainingMs).toEqual([0, 10_000]);
    expect(kalah.wakeAt(state)).toBeNull();
  });

  test('run on through an offer of a draw, and stop with the game', () => {
    const offered = play(timedGame(), 'offer-draw', { now: 3000 });
    expect(kalah.wakeAt(offered)).toBe(12_000);
    const drawn = play(offered, 'accept-draw', { seat: 1, now: 5000 });
    expect(drawn.clock).toMatchObject({ remainingMs: [7000, 10_000], running: null });
  });
});

describe('an offer of a draw', () => {
  const offered = play(setup(), 'offer-draw', { seat: 0 });

  test('is announced, and made only once', () => {
    expect(act(setup(), 'offer-draw', { seat: 1 }).events).toEqual([
      { type: 'offer-draw', seat: 1 },
    ]);
    expect(act(offered, 'offer-draw', { seat: 0 })).toMatchObject(ILLEGAL);
  });

  test.each(['accept-draw', 'offer-draw'])('is accepted by %s', (answer) => {
    const state = play(offered, answer, { seat: 1 });
    expect(state).toMatchObject({ winner: 'draw', ending: 'agreement' });
    expect(state).not.toHaveProperty('drawOffer');
  });

  test('can be declined', () => {
    expect(act(offered, 'decline-draw', { seat: 1 })).toEqual({
      state: setup(),
      events: [{ type: 'decline-draw', seat: 1 }],
    });
  });

  test('is answered for the other side in an open room, whoever is to move', () => {
    const open = play(setup({}, 0, []), 'offer-draw');
    expect(act(open, 'decline-draw').events).toEqual([{ type: 'decline-draw', seat: 1 }]);
    for (const state of [open, play(open, 1)]) {
      expect(play(state, 'accept-draw').ending).toBe('agreement');
    }
  });

  test('outlasts a move of its maker, but not one of the opponent', () => {
    expect(play(offered, 1).drawOffer).toBe(0);
    expect(play(play(offered, 1), 1)).not.toHaveProperty('drawOffer');
  });

  test.each(['accept-draw', 'decline-draw'])('of the opponent is needed for %s', (answer) => {
    expect(act(setup(), answer)).toMatchObject(ILLEGAL);
    expect(act(offered, answer, { seat: 0 })).toMatchObject(ILLEGAL);
  });
});

describe('a claim of the win', () => {
  const waiting = play(setup(), 1, { now: 5000 });
  const claim = (state, seat, now) => act(state, 'claim-win', { seat, now });

  test('succeeds from ten minutes after the last move', () => {
    expect(claim(waiting, 0, 5000 + TEN_MINUTES - 1)).toMatchObject(ILLEGAL);
    expect(claim(waiting, 0, 5000 + TEN_MINUTES).events).toEqual([
      { type: 'end', winner: 0, ending: 'abandonment' },
    ]);
  });

  test('is not open to the side to move', () => {
    expect(claim(waiting, 1, 9 * TEN_MINUTES)).toMatchObject(ILLEGAL);
  });

  test('cannot be put off by offering draws', () => {
    const stalled = play(waiting, 'offer-draw', { now: TEN_MINUTES });
    expect(claim(stalled, 0, 5000 + TEN_MINUTES).state.winner).toBe(0);
  });

  test('covers a timed game only until its clocks start', () => {
    expect(claim(setup({ clock }, 7), 1, 7 + TEN_MINUTES).state.winner).toBe(1);
    expect(claim(timedGame(), 1, 9 * TEN_MINUTES).message).toMatch(/clock decides/);
  });
});
