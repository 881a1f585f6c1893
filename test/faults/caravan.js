import { fileURLToPath } from 'node:url';
import { Dice } from '../../dist/shared/games/mario-run/dice.js';
import { defineGame, z } from '../../dist/shared/index.js';
import { relay } from './relay.js';

// The relay with a load: a state that is large enough to be patched, and that every step stirs.
// A database in test/upgrade/recorded holds such states, so their shape and their views must stay.

/** Keys that sort themselves, that a path has to escape, and that an object inherits. */
const SIGNS = ['north', 'south', 'east', '7', '12', '', 'a/b', '~1', '__proto__', 'é\n"🐪'];

const secret = (holder, n) => `secret of ${holder} no. ${n}`;
const crate = (id) => ({ id, weight: id % 7, marks: ['fragile'] });

/** The secrets in a text that are not this seat's. */
export const leaksIn = (text, seat) =>
  (text.match(/secret of \w+/g) ?? []).filter((found) => found !== `secret of ${seat}`);

function put(record, key, value) {
  Object.defineProperty(record, key, {
    value,
    enumerable: true,
    writable: true,
    configurable: true,
  });
}

/** `edit` gives a part that may be changed. Each of these makes one kind of patch. */
const STIRS = [
  (state, edit, dice) =>
    edit(edit(state, 'crates'), dice.roll(0, state.crates.length - 1)).weight++,
  (state, edit, dice) => {
    const crates = edit(state, 'crates');
    crates.shift();
    crates.splice(dice.roll(0, crates.length), 0, crate(-state.steps));
  },
  (state, edit, dice) => {
    const marks = edit(edit(edit(state, 'crates'), dice.roll(0, 3)), 'marks');
    if (marks.length > 2) marks.length = 0;
    else marks.unshift(state.steps);
  },
  (state, edit, dice) => {
    const [signs, key] = [edit(state, 'signs'), SIGNS[dice.roll(0, SIGNS.length - 1)]];
    Reflect.deleteProperty(signs, key);
    if (dice.chance(80)) put(signs, key, { since: state.steps });
  },
  (state) => (state.signs = Object.fromEntries(Object.entries(state.signs).reverse())),
  // JSON keeps none of these as it is, so a live state that did would part from its log.
  (state, _edit, dice) => (state.odd = [undefined, NaN, new Date(state.steps)][dice.roll(0, 2)]),
];

function caravan(id, { immutable, hidden }) {
  const own = (part) => (!immutable ? part : Array.isArray(part) ? [...part] : { ...part });
  const edit = (parent, key) => (parent[key] = own(parent[key]));

  function step(before, outcome, seat) {
    if (!outcome.state) return outcome;
    const state = Object.assign(own(before), outcome.state);
    const dice = new Dice(++state.steps, state.cheers);
    state.lastOdd = typeof state.odd;
    for (const stir of STIRS) if (dice.chance(35)) stir(state, edit, dice);
    if (dice.chance(3)) edit(state, 'crates').reverse();
    if (!hidden) return { state, events: outcome.events };

    const drawn = secret(seat, state.steps);
    const hand = edit(edit(state, 'hands'), seat);
    if (hand.push(drawn) > 3) hand.shift();
    state.buried = secret('nobody', state.steps);
    return { state, events: [...outcome.events, { seat, drawn }] };
  }

  const secrecy = {
    view(whole, seat) {
      const view = Object.assign(own(whole), { seat });
      delete view.buried;
      const hands = edit(view, 'hands');
      for (const [n, hand] of hands.entries()) if (n !== seat) hands[n] = hand.length;
      return view;
    },
    viewEvent: (event, seat) => (event.drawn && event.seat !== seat ? null : event),
  };

  return defineGame({
    ...relay,
    id,
    ...(immutable && { immutable }),
    options: relay.options.extend({ crates: z.int().default(24) }),
    setup: (options, context) => ({
      ...relay.setup(options, context),
      steps: 0,
      crates: Array.from({ length: options.crates }, (_, n) => crate(n)),
      signs: {},
      hands: Array.from({ length: options.runners }, () => []),
    }),
    act: (state, action, context) => step(state, relay.act(state, action, context), context.seat),
    wake: (state, now) => step(state, relay.wake(state, now), state.turn),
    ...(hidden ? secrecy : { view: undefined }),
  });
}

const sharing = caravan('caravan', { immutable: true, hidden: true });
/** Its rules and its view change the state that they are given. */
export const mutating = caravan('caravan-mutating', { hidden: true });
/** With no view, the log's own patches go to the viewers. */
export const plain = caravan('caravan-plain', {});

export const GAMES = new Map([relay, sharing, mutating, plain].map((game) => [game.id, game]));

/** Each is the default export of the file of its name. */
export const CARAVANS = [sharing, mutating, plain].map(({ id }) => id);
export const CARAVAN_FLAGS = CARAVANS.map(
  (id) => `--game=${fileURLToPath(new URL(`${id}.js`, import.meta.url))}`,
);

export default sharing;
