import { defineGame, Random, refuse, z } from '../../shared/index.js';

export const ROUND_MS = 60_000;

function deal(seed, round, now) {
  const random = new Random(seed);
  const cards = [0, 1].map(() => `card-${random.nextSeed()}`);
  return { round, cards, bids: [null, null], endsAt: now + ROUND_MS, seed: random.nextSeed() };
}

const nextRound = (state, now) => deal(state.seed, state.round + 1, now);

/** Both seats bid at once, for three rounds. Cards, bids and the seed are never revealed. */
export const sealedBids = defineGame({
  id: 'sealed-bids',
  action: z.object({ bid: z.string().min(1) }),
  seats: () => 2,
  setup: (_options, { seed, now }) => deal(seed, 0, now),
  act(state, { bid }, { seat, now }) {
    if (state.bids[seat] !== null) return refuse('ILLEGAL_ACTION', 'You have bid.');
    const bids = state.bids.with(seat, bid);
    return {
      state: bids.includes(null) ? { ...state, bids } : nextRound(state, now),
      events: [
        { type: 'sealed', seat },
        { type: 'bid', seat, bid },
      ],
    };
  },
  finished: ({ round }) => round === 3,
  wakeAt: ({ endsAt }) => endsAt,
  wake: (state, now) => ({ state: nextRound(state, now), events: [{ type: 'late', now }] }),
  view: ({ round, cards, bids }, seat) => ({ round, card: cards[seat], bid: bids[seat] }),
  viewEvent: (event, seat) => (event.type === 'bid' && event.seat !== seat ? null : event),
});
