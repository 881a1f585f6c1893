import { samePosition, type Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahAction } from '../../../../shared/games/kalah/schemas.js';
import type { LiveRoom } from '../../../sdk/index.js';

/** Two presses this close together are one, whether of a key, a mouse or a finger. */
const DOUBLE_PRESS_MS = 200;

/** The side that this viewer acts for, if any. */
export function actingSide({ status, snapshot, predicted, seat }: LiveRoom<Kalah>): Side | null {
  if (status !== 'playing') return null;
  if (snapshot.open) return predicted.turn;
  return seat === 0 || seat === 1 ? seat : null;
}

export const afterDoublePress = (): Promise<void> =>
  new Promise((done) => setTimeout(done, DOUBLE_PRESS_MS));

/** What a button does. It lasts until the answer, and at least as long as a double press. */
export function taskOf(
  room: LiveRoom<Kalah>,
  type: Exclude<KalahAction['type'], 'sow'>,
): () => Promise<void> {
  async function act(): Promise<void> {
    // Arriving late, these would count for the other side, or agree to undo another move.
    const bound = room.snapshot.open || type === 'accept-takeback';
    await room.act({ type }, bound ? { after: await seqInView(room) } : {});
  }
  return async () => {
    await Promise.all([act(), afterDoublePress()]);
  };
}

/** The `seq` of the position on the board, which a predicted move gets only once it is stored. */
async function seqInView(room: LiveRoom<Kalah>): Promise<number> {
  const { seq, predicted } = room;
  while (room.predicted !== room.state) {
    await new Promise<void>((resolve) => {
      const stop = room.onChange(() => {
        stop();
        resolve();
      });
    });
  }
  return samePosition(predicted, room.state) ? room.seq : seq;
}
