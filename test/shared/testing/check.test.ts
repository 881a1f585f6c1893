import { describe, expect, test } from 'vitest';
import {
  defineGame,
  kalah,
  mario,
  marioRun,
  orchard,
  Random,
  refuse,
  z,
} from '../../../shared/index.js';
import { checkGame } from '../../../shared/testing/index.js';
import { describeSchema, Inventor } from '../../../shared/testing/inventor.js';
import { sealedBids } from '../../support/sealed-bids.js';
import { failureOf, runScript } from './support.js';

/** A counter that behaves until it has had two sevens, and then does `fault`. */
const counter = (fault, more = {}) =>
  defineGame({
    id: 'counter',
    action: z.object({ add: z.int().min(0).max(20) }),
    seats: () => 2,
    setup: (_options, { now }) => ({ sevens: 0, total: 0, due: now + 5000 }),
    act(state, { add }) {
      const next = { ...state, total: state.total + add, sevens: state.sevens + (add === 7) };
      return { state: next.sevens === 2 ? { ...next, ...fault(state) } : next };
    },
    finished: () => false,
    ...more,
  });

describe('a fault', () => {
  let calls = 0;
  const cycle = {};
  cycle.self = cycle;

  test.each([
    ['"act" mutates its input, at total.', (state) => void state.total++],
    ['"act" mutates its input, at seen.', (state) => void (state.seen = new Set())],
    ['"act" is not deterministic', () => ({ lucky: Math.random() < 0.001 })],
    ['"act" is not deterministic', () => ({ at: Date.now() })],
    ['"act" is not deterministic', () => ({ year: new Date().getFullYear() })],
    ['"act" is not deterministic', () => ({ id: calls++ })],
    ['JSON: result.state.seen is a Set', () => ({ seen: new Set() })],
    ['JSON: result.state.at is a Date', () => ({ at: new Date(0) })],
    ['JSON: result.state.best.score is Infinity', () => ({ best: { score: Infinity } })],
    ['JSON: result.state.row[0] is undefined', () => ({ row: Array(3) })],
    ['JSON: result.state.big is a bigint', () => ({ big: 1n })],
    ['JSON: result.state.self.self contains itself', () => cycle],
    ['"act" throws: TypeError', (state) => state.no.such],
    ['refuse takes a code', () => refuse('UNAVAILABLE', 'Not now.')],
    ['refuse takes a code', () => refuse('ILLEGAL_ACTION')],
    ['at most 1048576 characters', () => ({ text: 'x'.repeat(2 ** 20) })],
  ])('is reported with the two moves that cause it: %s (%#)', (words, fault) => {
    const game = counter(fault);
    const { message, script, moves } = failureOf(game);
    expect(message).toContain(words);
    expect(moves).toEqual(Array(2).fill(expect.stringContaining('{"add":7}')));
    expect(() => runScript(script, game)).toThrow(words);
  });

  test.each([
    ['did not move its timer on', { wakeAt: ({ due }) => due, wake: (state) => ({ state }) }],
    [
      'stays in the past',
      {
        wakeAt: ({ total }) => total,
        wake: (state) => ({ state: { ...state, total: state.total + 1 } }),
      },
    ],
    ['"act" of counter must return { state', { act: (state) => state }],
    ['"act" of counter must return { state', { act: () => undefined }],
    ['"act" of counter must return { state', { act: (state) => ({ state, events: {} }) }],
    ['"wake" of counter must return { state', { wakeAt: ({ due }) => due, wake: (state) => state }],
    ['"wake" throws', { wakeAt: ({ due }) => due, wake: () => null.state }],
    [
      '"view" mutates its input, at due.',
      { view: (state, seat) => (seat === 1 && delete state.due, state) },
    ],
    ['"setup" is not deterministic', { setup: () => ({ first: Math.random() }) }],
  ])('of another kind is reported too: %s', (words, more) => {
    const { message, moves } = failureOf(counter(() => ({}), more));
    expect(message).toContain(words);
    expect(moves.length).toBeLessThanOrEqual(1);
  });

  test('can be a broken invariant of the author’s', () => {
    const invariant = ({ state }) => expect(state.sevens).toBeLessThan(3);
    expect(
      failureOf(
        counter(() => ({})),
        { invariant },
      ).moves,
    ).toHaveLength(3);
  });
});

describe('actions', () => {
  const password = defineGame({
    id: 'password',
    action: z.string(),
    seats: () => 1,
    setup: () => ({ open: false }),
    act: (_state, word) =>
      word === 'open sesame' ? { state: { open: true } } : refuse('ILLEGAL_ACTION', 'No.'),
    finished: ({ open }) => open,
  });

  test('that are all refused fail the check, until the author proposes some', () => {
    expect(() => checkGame(password)).toThrow(/accepted no action.*ILLEGAL_ACTION: No\./);
    expect(() => checkGame(password, { action: () => undefined })).toThrow('accepted no action');
    expect(checkGame(password, { action: () => 'open sesame' })).toMatchObject({ finished: 50 });
  });

  test('are tried for long enough to find the last legal one', () => {
    const rarely = ({ random }) => (random.int(1, 30) === 1 ? 'open sesame' : 'let me in');
    expect(checkGame(password, { action: rarely })).toMatchObject({ games: 50, finished: 50 });
  });

  test('borrow from the view', () => {
    expect(checkGame({ ...password, view: () => ['open sesame'] }).finished).toBe(50);
  });

  const tree = z.object({
    get children() {
      return z.array(tree);
    },
  });

  test.each([
    z.number().gt(0).lt(0.001),
    z.int().gt(-50).lt(-3).multipleOf(7),
    z.number(),
    z.string().min(2).max(3).nullable(),
    z.tuple([z.boolean(), z.enum(['a', 'b'])]),
    z.array(z.int()).min(2).max(3),
    z.record(z.enum(['a', 'b']), z.int()),
    z.record(z.string(), z.null()),
    z.object({ a: z.int() }).and(z.object({ b: z.unknown().optional() })),
    z.object({ tree }),
    tree,
  ])('fit their schema (%#)', (schema) => {
    const inventor = new Inventor(describeSchema(schema), new Random(''));
    for (let n = 0; n < 50; n++)
      expect(schema.safeParse(inventor.invent([1, 'x'])).error).toBe(undefined);
  });
});

test('the same seed plays the same games', () => {
  const report = (seed) => checkGame(sealedBids, { seed, games: 20 });
  expect(report('a')).toEqual(report('a'));
  expect(report('a')).not.toEqual(report('b'));
  expect(report('a').timers).toBeGreaterThan(0);
});

describe('the built-in games pass', { tags: 'slow' }, () => {
  test.each([{}, { clock: { initialMs: 60_000 } }])('kalah with %j', (options) => {
    const endings = new Set();
    const invariant = ({ state }) => {
      expect([...state.pits.flat(), ...state.stores].reduce((a, b) => a + b)).toBe(72);
      endings.add(state.ending);
    };
    checkGame(kalah, { options, invariant });
    expect([...endings]).toEqual(
      expect.arrayContaining([options.clock ? 'time' : 'board', 'resignation']),
    );
  });

  test.each([mario, marioRun])('$id', (game) => {
    expect(checkGame(game, { games: 10, steps: 100 }).accepted).toBeGreaterThan(50);
  });

  test('orchard, which needs an action only if it has a gardener', () => {
    expect(checkGame(orchard, { games: 1 })).toMatchObject({ finished: 1, accepted: 0 });
    const tended = { games: 1, options: { gardener: true } };
    expect(checkGame(orchard, tended)).toMatchObject({ finished: 1, accepted: 1 });
    expect(() => checkGame(orchard, { ...tended, action: () => undefined })).toThrow('no action');
  });
});
