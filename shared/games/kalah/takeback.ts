import { refuse, stopClock, type Refusal } from '../../game/index.js';
import { opponent, type Side } from './board.js';
import { takebackFor, type KalahOutcome, type KalahState } from './state.js';

export function offerTakeback(state: KalahState, seat: Side, now: number): KalahOutcome | Refusal {
  if (state.takebackOffer === seat) {
    return refuse('ILLEGAL_ACTION', 'Your request for a takeback stands.');
  }
  // Unlike two offers of a draw, these would not ask for the same thing.
  if (state.takebackOffer !== undefined) {
    return refuse('ILLEGAL_ACTION', 'Answer your opponent’s request for a takeback first.');
  }
  const granted = takeBack(state, seat, now);
  if (state.table || 'refused' in granted) return granted;
  return { state: { ...state, takebackOffer: seat }, events: [{ type: 'offer-takeback', seat }] };
}

export function answerTakeback(
  state: KalahState,
  seat: Side,
  accepted: boolean,
  now: number,
): KalahOutcome | Refusal {
  const { takebackOffer, ...rest } = state;
  if (takebackOffer !== opponent(seat)) {
    return refuse('ILLEGAL_ACTION', 'Your opponent has not asked for a takeback.');
  }
  if (accepted) return takeBack(rest, takebackOffer, now);
  return { state: rest, events: [{ type: 'decline-takeback', seat }] };
}

function takeBack(state: KalahState, seat: Side, now: number): KalahOutcome | Refusal {
  if (!state.past) return refuse('ILLEGAL_ACTION', 'This game began without takebacks.');
  const rewound = takebackFor(state, seat);
  if (!rewound) return refuse('ILLEGAL_ACTION', 'There is no move that you can take back.');

  const { position, past, sowings } = rewound;
  const next: KalahState = { ...state, ...position, past, movedAt: now };
  if (state.clock?.running) {
    next.clock = { ...stopClock(state.clock, now), running: { seat: next.turn, since: now } };
  }
  // A draw was offered in another position.
  delete next.drawOffer;
  return { state: next, events: [{ type: 'takeback', seat: next.turn, sowings }] };
}
