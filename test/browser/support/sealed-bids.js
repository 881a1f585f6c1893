import { defineGame, refuse, z } from 'parlour/shared';

/** A game with no page of its own: everyone bids at once, and sees only their own bid. */
export default defineGame({
  id: 'sealed-bids',
  options: z.object({
    players: z.int().min(2).max(4).default(2),
    prize: z.enum(['vase', 'clock']).default('vase'),
    reserve: z.object({ amount: z.int().min(1) }).optional(),
  }),
  action: z.discriminatedUnion('type', [
    z.object({ type: z.literal('bid'), amount: z.int().min(1) }),
    z.object({ type: z.literal('pass') }),
  ]),
  seats: ({ players }) => players,
  setup: ({ players, prize }) => ({ prize, bids: Array(players).fill(null) }),
  act(state, action, { seat }) {
    if (state.bids[seat] !== null) return refuse('ILLEGAL_ACTION', 'You have made your bid.');
    const bids = state.bids.with(seat, action.amount ?? 0);
    return { state: { ...state, bids }, events: [{ type: 'sealed', seat }] };
  },
  finished: ({ bids }) => !bids.includes(null),
  turn: ({ bids }) => bids.flatMap((bid, seat) => (bid === null ? [seat] : [])),
  view({ prize, bids }, seat) {
    const hides = (bid, n) => bid !== null && n !== seat && bids.includes(null);
    return { prize, bids: bids.map((bid, n) => (hides(bid, n) ? 'sealed' : bid)) };
  },
});

export const bot = ({ seat }) => ({ type: 'bid', amount: 10 + seat });
