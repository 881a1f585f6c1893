import { opponent, type Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahEvent, KalahState, SowEvent } from '../../../../shared/games/kalah/state.js';
import type { LiveRoom } from '../../../sdk/index.js';

/** Who plays, and which of them is reading. */
export interface Cast {
  names: [string, string];
  you: Side | null;
}

/** Keeps a right-to-left name from reordering the sentence and the numbers around it. */
const isolated = (name: string): string =>
  /[^ -\u058f]/.test(name) ? `\u2068${name}\u2069` : name;

export function castOf({ seats, seat, snapshot }: LiveRoom<Kalah>): Cast {
  const seatName = (side: Side): string => isolated(seats[side]?.name ?? 'Free seat');
  return {
    names: snapshot.open ? ['Player one', 'Player two'] : [seatName(0), seatName(1)],
    you: seat === 0 || seat === 1 ? seat : null,
  };
}

export const count = (n: number, thing: string): string => `${n} ${thing}${n === 1 ? '' : 's'}`;

export const nameOf = ({ names, you }: Cast, side: Side): string =>
  side === you ? 'You' : names[side];

export const turnInWords = ({ names, you }: Cast, turn: Side): string =>
  turn === you ? 'Your turn' : `${names[turn]} to move`;

export function moveInWords(cast: Cast, { seat, pit, captured, again }: SowEvent): string {
  const gain = again ? ' and earned another move' : captured ? ` and captured ${captured}` : '';
  return `${nameOf(cast, seat)} sowed pit ${pit + 1}${gain}`;
}

function takebackInWords(cast: Cast, { seat, sowings }: { seat: Side; sowings: number }): string {
  const since = sowings > 1 ? `, and the ${sowings > 2 ? sowings - 1 : 'one'} after it` : '';
  return `${nameOf(cast, seat)} took back a move${since}`;
}

/** What is worth a word though it leaves nothing to see on the board. */
export function newsInWords(cast: Cast, event?: KalahEvent): string | null {
  switch (event?.type) {
    case 'takeback':
      return takebackInWords(cast, event);
    case 'decline-takeback':
      return `${nameOf(cast, event.seat)} declined the takeback`;
    case 'decline-draw':
      return `${nameOf(cast, event.seat)} declined the draw`;
    default:
      return null;
  }
}

export function resultInWords(cast: Cast, state: KalahState): { title: string; reason: string } {
  const { winner, ending = 'board', stores } = state;
  if (ending === 'abort') return { title: 'Aborted', reason: 'Before both sides had moved' };
  const score = `${Math.max(...stores)} to ${Math.min(...stores)}`;
  if (winner === 0 || winner === 1) {
    const loser = nameOf(cast, opponent(winner));
    const reason = {
      resignation: `${loser} resigned`,
      time: `${loser} ran out of time`,
      abandonment: `${loser} did not move for ten minutes`,
      board: score,
      agreement: score,
    }[ending];
    return { title: `${nameOf(cast, winner)} won`, reason };
  }
  if (winner === null) return { title: 'No result', reason: 'The game was not played out' };
  return { title: 'A draw', reason: ending === 'agreement' ? 'By agreement' : score };
}

/** Rounds up, so that a clock reads zero only once its flag has fallen. */
export function clockInWords(ms: number): string {
  const tenths = Math.ceil(ms / 100);
  if (tenths < 100) return `0:0${(tenths / 10).toFixed(1)}`;
  const seconds = Math.ceil(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  const padded = (n: number): string => String(n).padStart(2, '0');
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
