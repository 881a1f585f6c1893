import { expect, test } from 'vitest';
import { defineGame, kalah, z } from '../../../shared/index.js';
import { createRoom, planRoom } from '../../../shared/room/create.js';
import { restore } from '../../../shared/room/log.js';
import { decide } from '../../../shared/room/rules.js';
import { startGame } from '../../../shared/testing/index.js';
import { carelessWorld, world } from '../../support/world.js';

const chance = { seed: () => '', roomId: () => 'room', tag: () => 0 };
const circumstances = { now: 0, chance, maxLogBytes: Infinity, attendance: { isHere: () => true } };

/** Its action is the function that makes the next state. */
const anything = (start, more) =>
  defineGame({
    id: 'anything',
    immutable: true,
    action: z.any(),
    seats: () => 0,
    setup: () => start,
    act: (state, change) => ({ state: change(state) }),
    finished: ({ over }) => over === true,
    ...more,
  });

function open(game) {
  let { room } = createRoom(planRoom(game, { open: true }), circumstances);
  const log = [room.head];
  const step = (action, by = game) => {
    const command = { type: 'act', by: { owner: null }, id: 'x', action };
    ({ room } = decide({ ...room, game: by }, command, circumstances));
    log.push({ ...room.head, metadata: log[0].metadata });
    return room;
  };
  const load = () => {
    const head = log.at(-1);
    const earlier = log.slice(head.wholeSeq ?? head.seq, -1).map(({ state }) => state);
    return restore({ game, header: room.header }, head, earlier);
  };
  return {
    log,
    step,
    load,
    wholes: () => log.flatMap((it) => (it.wholeSeq === null ? it.seq : [])),
  };
}

const padded = (length) => ({ padding: 'x'.repeat(length), n: 0 });
const count = (state) => ({ ...state, n: state.n + 1 });

test('a small state is always whole', () => {
  const { step, wholes } = open(anything(padded(10)));
  step(count);
  step(count);
  expect(wholes()).toEqual([0, 1, 2]);
});

test('the patches since a whole state never add up to more than it', () => {
  const { step, wholes } = open(anything(padded(1000)));
  for (let n = 0; n < 50; n++) step(count);
  expect(wholes()).toEqual([0, 22, 44]);
});

test('there are never more than 300 of them', () => {
  const { step, wholes, load } = open(anything(padded(100_000)));
  for (let n = 0; n < 700; n++) step(count);
  expect(wholes()).toEqual([0, 301, 602]);
  expect(load().document.state.value.n).toBe(700);
});

test('a room that was loaded goes on as one that was not', () => {
  const { step, load } = open(anything(padded(1000)));
  for (let n = 0; n < 30; n++) expect(step(count).trail).toEqual(load().trail);
});

test('a new version and the end of the game store a whole state', () => {
  const { step, wholes } = open(anything(padded(1000)));
  const next = anything(null, { version: 2, migrate: (state) => ({ ...state, migrated: true }) });
  step(count);
  expect(step(count, next).document.state.value).toMatchObject({ n: 2, migrated: true });
  step(count, next);
  step((state) => ({ ...state, over: true }), next);
  expect(wholes()).toEqual([0, 2, 4]);
});

test('a state cannot grow past its limit in patches', () => {
  const { step } = open(anything({ lines: [] }));
  const grow = ({ lines }) => ({ lines: [...lines, 'x'.repeat(100_000)] });
  for (let n = 0; n < 10; n++) step(grow);
  expect(() => step(grow)).toThrow('at most 1048576 characters');
});

test('the live state is what the log gives, whatever the rules returned', () => {
  const { step, load } = open(anything(padded(5000)));
  const odd = { gone: undefined, at: new Date(0), list: [NaN, undefined], set: new Set([1]) };
  const { state } = step((before) => ({ ...before, ...odd })).document;
  expect(state.value).toStrictEqual(load().document.state.value);
  expect(state.value).toMatchObject({
    at: '1970-01-01T00:00:00.000Z',
    list: [null, null],
    set: {},
  });
});

test('only an immutable game runs on the live state', () => {
  for (const immutable of [true, false]) {
    const { step } = open(anything(padded(1000), { immutable }));
    const { state } = step(count).document;
    step((given) => {
      expect(given === state.value).toBe(immutable);
      return given;
    });
  }
});

test('a game that is made from another does not inherit its promise', () => {
  expect(kalah.immutable).toBe(true);
  expect(defineGame({ ...kalah, id: 'mine' }).immutable).toBeUndefined();
});

test.for(['act', 'view'])('the test kit catches an immutable game whose %s is not', (rule) => {
  const honest = { act: (state) => ({ state }), view: (state) => state };
  const game = defineGame({
    ...carelessWorld,
    ...honest,
    [rule]: carelessWorld[rule],
    immutable: true,
  });
  expect(() => startGame(game).act(0, { move: 1 })).toThrow(`"${rule}" mutates its input`);
});

test('the test kit catches an immutable game that fills one object for every seat', () => {
  const scratch = {};
  const view = (_state, seat) => Object.assign(scratch, { seat });
  expect(() => startGame(defineGame({ ...world, view, immutable: true }))).toThrow(
    '"view" changes what it returned before',
  );
});

test('a patch that would move a long list again and again is given up', () => {
  const { step, wholes } = open(anything({ list: Array.from({ length: 100_000 }, (_, n) => n) }));
  step(({ list }) => ({ list: list.slice(10) }));
  step(({ list }) => ({ list: list.slice(0, -3000) }));
  step(({ list }) => ({ list: list.slice(3000) }));
  expect(wholes()).toEqual([0, 3]);
});
