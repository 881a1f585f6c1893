import type { Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahAction } from '../../../../shared/games/kalah/schemas.js';
import type { LiveRoom } from '../../../sdk/index.js';

/** Two presses this close together are one, whether of a key, a mouse or a finger. */
const DOUBLE_PRESS_MS = 200;

/** The side that this viewer acts for, if any. */
export function actingSide({ status, snapshot, state, seat }: LiveRoom<Kalah>): Side | null {
  if (status !== 'playing') return null;
  if (snapshot.open) return state.turn;
  return seat === 0 || seat === 1 ? seat : null;
}

/** Lasts until a request is answered, and at least as long as a double press. */
export async function asOnePress(request: Promise<unknown>): Promise<void> {
  await Promise.all([request, new Promise((done) => setTimeout(done, DOUBLE_PRESS_MS))]);
}

/** What a button does. */
export function taskOf(
  room: LiveRoom<Kalah>,
  type: Exclude<KalahAction['type'], 'sow'>,
): () => Promise<void> {
  // Arriving late, these would count for the other side, or agree to undo another move.
  const bound = room.snapshot.open || type === 'accept-takeback';
  return () => asOnePress(room.act({ type }, bound ? { after: room.seq } : {}));
}
