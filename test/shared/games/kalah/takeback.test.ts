import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { legalPits, startPosition } from '../../../../shared/games/kalah/board.js';
import { kalah } from '../../../../shared/games/kalah/game.js';
import { act, play, setup } from './table.js';

const ILLEGAL = { refused: 'ILLEGAL_ACTION' };
const OPEN = [];
const WITH_BOT = [{ name: 'Ann' }, { name: 'Computer', bot: 'easy' }];
const clock = { initialMs: 10_000, incrementMs: 1000 };

const positionOf = ({ pits, stores, turn }) => ({ pits, stores, turn });
const sown = (state, ...pits) => pits.reduce((before, pit) => play(before, pit), state);
const ask = (state, seat) => play(state, 'offer-takeback', { seat });

describe('an abort', () => {
  test.each([0, 1])('by seat %i ends the game with no result', (seat) => {
    // Seat 0 has moved twice.
    const { state, events } = act(sown(setup(), 0, 1), 'abort', { seat });
    expect(events).toEqual([{ type: 'end', winner: 'draw', ending: 'abort' }]);
    expect([kalah.finished(state), kalah.result(state)]).toEqual([true, null]);
  });

  test('is refused once both have moved, also after a takeback', () => {
    const begun = sown(setup({}, 0, WITH_BOT), 1, 1);
    expect(act(begun, 'abort').message).toMatch(/until both sides have moved/);
    expect(act(ask(begun, 0), 'abort')).toMatchObject(ILLEGAL);
  });
});

describe('a takeback between people', () => {
  const earned = sown(setup(), 0);
  const asked = ask(sown(earned, 1, 2), 0);

  test('once accepted, undoes the latest sowing of the asker and all since', () => {
    expect(act(earned, 'offer-takeback').events).toEqual([{ type: 'offer-takeback', seat: 0 }]);
    const { state, events } = act(asked, 'accept-takeback', { seat: 1, now: 7 });
    expect(events).toEqual([{ type: 'takeback', seat: 0, sowings: 2 }]);
    expect(state).toMatchObject({ ...positionOf(earned), movedAt: 7 });
    expect(state).not.toHaveProperty('takebackOffer');
  });

  test('is declined by an answer, and lapses with a sowing of either side', () => {
    expect(act(asked, 'decline-takeback', { seat: 1 })).toEqual({
      state: sown(earned, 1, 2),
      events: [{ type: 'decline-takeback', seat: 1 }],
    });
    expect(play(asked, 3)).not.toHaveProperty('takebackOffer');
    expect(play(ask(sown(setup(), 1), 0), 1)).not.toHaveProperty('takebackOffer');
  });

  test.each([
    [asked, 'offer-takeback', 0, /stands/],
    [asked, 'offer-takeback', 1, /first/],
    [asked, 'accept-takeback', 0, /has not asked/],
    [earned, 'decline-takeback', 1, /has not asked/],
    [earned, 'offer-takeback', 1, /no move/],
  ])('is refused with the cause (%#)', (state, action, seat, cause) => {
    expect(act(state, action, { seat })).toEqual({
      ...ILLEGAL,
      message: expect.stringMatching(cause),
    });
  });

  test('keeps what the clocks show, runs that of the asker, and ends an offer of a draw', () => {
    const moved = play(sown(setup({ clock }), 1, 1), 2, { now: 3000 });
    const state = play(ask(play(moved, 'offer-draw'), 0), 'accept-takeback', { now: 5000 });
    expect(state.clock).toMatchObject({
      remainingMs: [8000, 8000],
      running: { seat: 0, since: 5000 },
    });
    expect(state).not.toHaveProperty('drawOffer');
  });

  test('does not start the clocks', () => {
    const state = play(ask(sown(setup({ clock }), 1), 0), 'accept-takeback');
    expect(kalah.wakeAt(play(state, 2))).toBeNull();
  });
});

test.each([
  ['an open room', OPEN],
  ['a game against the computer', WITH_BOT],
])('in %s, any run of takebacks retraces the game', (_, players) => {
  const steps = fc.array(fc.nat(9), { minLength: 80, maxLength: 200 });
  const property = fc.property(steps, fc.constantFrom('always', 'occupied'), (choices, capture) => {
    let state = setup({ pits: 8, stones: 12, capture }, 0, players);
    const line = [];
    for (const choice of choices) {
      if (kalah.finished(state)) break;
      if (choice < 8) {
        line.push(positionOf(state));
        const pits = legalPits(state);
        state = play(state, pits[choice % pits.length]);
      } else if (line.length > 0) {
        const undone = line.splice(line.findLastIndex(({ turn }) => players === OPEN || !turn));
        const result = act(state, 'offer-takeback', { seat: 0 });
        const { turn: seat } = undone[0];
        expect(result.events).toEqual([{ type: 'takeback', seat, sowings: undone.length }]);
        state = result.state;
        expect(positionOf(state)).toEqual(undone[0]);
      }
    }
  });
  fc.assert(property, { numRuns: 20 });
});

test.each([
  ['the usual start', { pits: 8, stones: 12 }],
  ['a position', { position: startPosition(8, 25) }],
])('the largest game from %s reaches back 100 sowings, and its state stays small', (_, start) => {
  const now = 2e12;
  let state = setup({ ...start, clock: { initialMs: 2e9, incrementMs: 8e7 } }, now, OPEN);
  const line = [];
  for (let made = 0; made < 105; made++) {
    line.push(positionOf(state));
    const row = state.pits[state.turn];
    state = play(state, row.indexOf(Math.min(...row.filter(Boolean))), { now });
    expect(JSON.stringify(play(state, 'offer-draw')).length).toBeLessThanOrEqual(512);
  }
  for (let undone = 0; undone < 100; undone++) state = ask(state, 0);
  expect(positionOf(state)).toEqual(line[5]);
  expect(act(state, 'offer-takeback').message).toMatch(/no move/);
});

test.each([5, 12])('a board that other rules gave %i more stones is not taken back', (more) => {
  const handicapped = { ...setup({}, 0, OPEN), stores: [0, more] };
  expect(act(play(handicapped, 1), 'offer-takeback')).toMatchObject(ILLEGAL);
});

test('a game that version 0.1.0 began goes on as it did, without either', () => {
  const released = { ...startPosition(6, 6), winner: null, capture: 'always', movedAt: 0 };
  const state = play(released, 1);
  expect(Object.keys(state)).toEqual(Object.keys(released));
  for (const action of ['abort', 'offer-takeback', 'accept-takeback', 'decline-takeback']) {
    expect(act(state, action, { seat: 0 })).toMatchObject(ILLEGAL);
  }
});
