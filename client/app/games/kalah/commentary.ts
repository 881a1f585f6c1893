import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahEvent, KalahState } from '../../../../shared/games/kalah/state.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { announce, chime, useTabStatus } from '../../kit/index.js';
import {
  castOf,
  moveInWords,
  nameOf,
  newsInWords,
  resultInWords,
  turnInWords,
  type Cast,
} from './words.js';

/** Tells somebody who is not looking at the board: by screen reader, tab title and chime. */
export function useCommentary(room: LiveRoom<Kalah>): void {
  useLayoutEffect(
    () =>
      room.onUpdate(({ events, state }) => {
        const cast = castOf(room);
        for (const event of events) announce(eventInWords(cast, event, state));
        if (events.some((event) => isOfferTo(cast, event))) chime();
      }),
    [room],
  );

  const cast = castOf(room);
  const { state, status } = room;
  const titles = {
    waiting: null,
    playing: turnInWords(cast, state.turn),
    finished: resultInWords(cast, state).title,
  };
  useTabStatus(titles[status]);

  // The computer answers at once, so nobody has to be called back to the board.
  const yours = state.turn === cast.you && !room.seats.some((seat) => seat?.bot);
  const previous = useRef(status);
  useEffect(() => {
    const begunOrEnded = status !== previous.current;
    if (begunOrEnded || (yours && status === 'playing')) chime();
    previous.current = status;
  }, [yours, status]);
}

const isOfferTo = ({ you }: Cast, event: KalahEvent): boolean =>
  (event.type === 'offer-draw' || event.type === 'offer-takeback') && event.seat !== you;

function eventInWords(cast: Cast, event: KalahEvent, state: KalahState): string {
  switch (event.type) {
    case 'sow': {
      const stores = `${nameOf(cast, 0)} ${state.stores[0]}, ${nameOf(cast, 1)} ${state.stores[1]}`;
      const turn =
        state.winner === null && !event.again ? ` ${turnInWords(cast, state.turn)}.` : '';
      return `${moveInWords(cast, event)}. ${stores}.${turn}`;
    }
    case 'offer-draw':
      return `${nameOf(cast, event.seat)} offered a draw.`;
    case 'offer-takeback':
      return `${nameOf(cast, event.seat)} asked to take back a move.`;
    case 'decline-draw':
    case 'decline-takeback':
    case 'takeback':
      return `${newsInWords(cast, event)}. ${turnInWords(cast, state.turn)}.`;
    case 'end': {
      const { title, reason } = resultInWords(cast, state);
      return `${title}. ${reason}.`;
    }
  }
}
