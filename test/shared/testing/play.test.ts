import { expect, test } from 'vitest';
import { startGame } from '../../../shared/testing/index.js';
import { ROUND_MS, sealedBids } from '../../support/sealed-bids.js';
import { refusal } from './support.js';

test('each seat gets its own view and events', () => {
  const play = startGame(sealedBids);
  play.act(1, { bid: 'ten' });
  expect(play.state.bids).toEqual([null, 'ten']);
  expect(play.view(1)).toEqual({ round: 0, card: play.state.cards[1], bid: 'ten' });
  expect(play.view(null)).toStrictEqual({ round: 0 });
  expect(play.events(0)).toEqual([{ type: 'sealed', seat: 1 }]);
  expect(play.events(1)).toHaveLength(2);
});

test('refusals are the server’s, and change nothing', () => {
  const play = startGame(sealedBids);
  play.act(0, { bid: 'one' });
  const { state } = play;
  expect(() => play.act(0, { bid: 'two' })).toThrow(refusal('ILLEGAL_ACTION'));
  expect(() => play.act(1, { bid: 2 })).toThrow(refusal('BAD_REQUEST'));
  expect(() => play.act(2, { bid: 'two' })).toThrow(refusal('NOT_SEATED'));
  expect(play.state).toEqual(state);
  play.advance(3 * ROUND_MS);
  expect(() => play.act(1, { bid: 'two' })).toThrow(refusal('GAME_OVER'));
  expect(() => startGame(sealedBids, { options: { x: 1 } })).toThrow(refusal('BAD_REQUEST'));
});

test('each wake runs at its own time, and none after the end', () => {
  const play = startGame(sealedBids, { now: 0 });
  play.advance(ROUND_MS - 1);
  expect(play.events(null)).toEqual([]);
  play.advance(10 * ROUND_MS);
  expect(play.events(null).map(({ now }) => now / ROUND_MS)).toEqual([1, 2, 3]);
  expect(play).toMatchObject({ finished: true, wakeAt: null, now: 11 * ROUND_MS - 1 });
  expect(() => play.advance(-1)).toThrow('Cannot advance by -1 ms.');
});

test('the seed decides the game', () => {
  const cards = (seed) => startGame(sealedBids, { seed }).state.cards;
  expect(cards('a')).toEqual(cards('a'));
  expect(cards('a')).not.toEqual(cards('b'));
});

test('a stored state of an older version is migrated', () => {
  const { round, ...old } = startGame(sealedBids).state;
  const stored = { state: old, version: 1 };
  const migrate = (state, from) => ({ ...state, round: round + from });
  expect(startGame({ ...sealedBids, version: 2, migrate }, { stored }).state.round).toBe(1);
  expect(() => startGame({ ...sealedBids, version: 2 }, { stored })).toThrow('version 1');
});

test('the real clock and Math.random are back after a rule throws', () => {
  const real = [Date, Math.random];
  const play = startGame({ ...sealedBids, act: () => null.state });
  expect(() => play.act(0, { bid: 'one' })).toThrow('"act" throws: TypeError');
  expect([Date, Math.random]).toEqual(real);
});
