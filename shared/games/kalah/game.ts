import {
  defineGame,
  flagFallsAt,
  newClock,
  pressClock,
  refuse,
  stopClock,
} from '../../game/index.js';
import type { Refusal } from '../../game/index.js';
import { reactions } from '../reactions.js';
import { opponent, samePosition, sow, startPosition, type Side, type Winner } from './board.js';
import { remember } from './past.js';
import { actionSchema, optionsSchema } from './schemas.js';
import {
  claimableAt,
  mayAnswerDraw,
  type Ending,
  type KalahEvent,
  type KalahOutcome,
  type KalahState,
} from './state.js';
import { answerTakeback, offerTakeback } from './takeback.js';

export const kalah = defineGame({
  id: 'kalah',
  immutable: true,
  options: optionsSchema,
  action: actionSchema,
  signals: reactions,
  seats: () => 2,

  setup({ pits, stones, capture, position, clock }, { now, players }): KalahState {
    return {
      ...(position ?? startPosition(pits, stones)),
      winner: null,
      capture,
      movedAt: now,
      ...(clock && { clock: newClock(clock, 2) }),
      ...(players.length === 0 && { table: 'open' }),
      ...(players.some(({ bot }) => bot) && { table: 'computer' }),
      past: { ...(position && { from: position }), sown: '' },
      unmoved: [0, 1],
    };
  },

  act(state, action, { seat, now }): KalahOutcome | Refusal {
    const side = seat === 0 ? 0 : 1;
    switch (action.type) {
      case 'sow':
        if (action.ifPosition && !samePosition(action.ifPosition, state)) {
          return refuse('ILLEGAL_ACTION', 'The board changed before this move arrived.');
        }
        return move(state, side, action.pit, now);
      case 'resign':
        return end(state, opponent(side), 'resignation', now);
      case 'offer-draw':
        return offerDraw(state, side, now);
      case 'accept-draw':
      case 'decline-draw':
        return answerDraw(state, side, action.type === 'accept-draw', now);
      case 'claim-win':
        return claimWin(state, side, now);
      case 'abort':
        return abort(state, now);
      case 'offer-takeback':
        return offerTakeback(state, side, now);
      case 'accept-takeback':
      case 'decline-takeback':
        return answerTakeback(state, side, action.type === 'accept-takeback', now);
    }
  },

  finished: (state) => state.winner !== null,
  result: ({ winner, ending, stores: scores }) => {
    if (ending === 'abort') return null;
    return winner === 0 || winner === 1
      ? { winners: [winner], scores }
      : { winners: [], draw: true, scores };
  },
  turn: (state) => state.turn,
  wakeAt: ({ clock }) => (clock ? flagFallsAt(clock) : null),
  wake: (state, now): KalahOutcome => end(state, opponent(state.turn), 'time', now),
});

export type Kalah = typeof kalah;

function move(state: KalahState, seat: Side, pit: number, now: number): KalahOutcome | Refusal {
  if (seat !== state.turn) return refuse('NOT_YOUR_TURN', 'It is your opponent’s turn.');
  const stones = state.pits[seat][pit];
  if (stones === undefined) {
    return refuse('ILLEGAL_ACTION', `This board has only ${state.pits[seat].length} pits a side.`);
  }
  if (stones === 0) return refuse('ILLEGAL_ACTION', 'That pit is empty.');

  const { position, captured, again, winner } = sow(state, pit, state.capture);
  const { pits, stores, turn } = position;
  const next: KalahState = { ...state, pits, stores, turn, movedAt: now };
  if (state.clock) next.clock = pressClock(state.clock, { mover: seat, next: next.turn, now });
  if (state.past) next.past = remember(state, state.past, pit);
  if (state.unmoved) next.unmoved = state.unmoved.filter((side) => side !== seat);
  if (next.unmoved?.length === 0) delete next.unmoved;
  // Playing on declines the other side's offer.
  if (state.drawOffer === opponent(seat)) delete next.drawOffer;
  // One's own request lapses too, or it would come to mean another sowing.
  if (state.takebackOffer !== undefined) delete next.takebackOffer;
  const events: KalahEvent[] = [{ type: 'sow', seat, pit, captured, again }];
  return winner === null ? { state: next, events } : end(next, winner, 'board', now, events);
}

function offerDraw(state: KalahState, seat: Side, now: number): KalahOutcome | Refusal {
  if (state.drawOffer === seat) return refuse('ILLEGAL_ACTION', 'Your offer of a draw stands.');
  if (state.drawOffer !== undefined) return end(state, 'draw', 'agreement', now);
  return { state: { ...state, drawOffer: seat }, events: [{ type: 'offer-draw', seat }] };
}

function answerDraw(
  state: KalahState,
  seat: Side,
  accepted: boolean,
  now: number,
): KalahOutcome | Refusal {
  const { drawOffer, ...rest } = state;
  if (drawOffer === undefined || !mayAnswerDraw(state, seat)) {
    return refuse('ILLEGAL_ACTION', 'Your opponent has not offered a draw.');
  }
  if (accepted) return end(state, 'draw', 'agreement', now);
  return { state: rest, events: [{ type: 'decline-draw', seat: opponent(drawOffer) }] };
}

function claimWin(state: KalahState, seat: Side, now: number): KalahOutcome | Refusal {
  const from = claimableAt(state);
  if (from === null) return refuse('ILLEGAL_ACTION', 'The clock decides this game.');
  if (seat === state.turn || now < from) {
    return refuse(
      'ILLEGAL_ACTION',
      'You can claim the win once your opponent has not moved for ten minutes.',
    );
  }
  return end(state, seat, 'abandonment', now);
}

function abort(state: KalahState, now: number): KalahOutcome | Refusal {
  if (!state.past) return refuse('ILLEGAL_ACTION', 'This game began without a way to abort it.');
  if (!state.unmoved) {
    return refuse('ILLEGAL_ACTION', 'A game can be aborted only until both sides have moved.');
  }
  return end(state, 'draw', 'abort', now);
}

function end(
  state: KalahState,
  winner: Winner,
  ending: Ending,
  now: number,
  events: KalahEvent[] = [],
): KalahOutcome {
  const ended: KalahState = { ...state, winner, ending };
  if (state.clock) ended.clock = stopClock(state.clock, now);
  delete ended.drawOffer;
  delete ended.takebackOffer;
  delete ended.unmoved;
  delete ended.past;
  return { state: ended, events: [...events, { type: 'end', winner, ending }] };
}
