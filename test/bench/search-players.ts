// Opponents for searchBot. Each takes a game with its moves, and gives a bot.

const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** Plays any of the moves that `worth` marks highest. */
const choosy =
  (moves, worth) =>
  ({ view, seat }) => {
    const marked = moves(view).map((action) => ({ action, mark: worth(view, action, seat) }));
    const highest = Math.max(...marked.map(({ mark }) => mark));
    return anyOf(marked.filter(({ mark }) => mark === highest)).action;
  };

/** Looks `depth` moves ahead in a game in which two seats take turns. */
function lookingAhead({ game, moves }, depth) {
  const known = new Map();
  function worth(before, action, seat, left) {
    const { state } = game.act(before, action, { seat, now: 0 });
    if (game.finished(state)) return game.result(state).draw ? 0 : 1;
    if (left === 1) return 0;
    const key = `${left} ${JSON.stringify(state)}`;
    if (!known.has(key)) {
      const replies = moves(state).map((reply) => worth(state, reply, 1 - seat, left - 1));
      known.set(key, -Math.max(...replies));
    }
    return known.get(key);
  }
  return choosy(moves, (state, action, seat) => worth(state, action, seat, depth));
}

export const OPPONENTS = {
  random: ({ moves }) => choosy(moves, () => 0),
  /** Takes a win and blocks one, and else plays at random. */
  beginner: (rules) => lookingAhead(rules, 2),
  perfect: (rules) => lookingAhead(rules, Infinity),
  'hold at 20':
    () =>
    ({ view: { pot, banks, goal }, seat }) => ({ hold: pot >= 20 || banks[seat] + pot >= goal }),
};
