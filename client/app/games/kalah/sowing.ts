import { useLayoutEffect, useState } from 'preact/hooks';
import { ParlourError } from '../../../../shared/protocol/errors.js';
import { samePosition, type Position } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { isShortcut, showError } from '../../kit/index.js';
import { asOnePress } from './acting.js';

interface Sowing {
  /** The pit of a move that the server has yet to confirm. */
  sent?: number;
  /** Present while a move can be made. The number keys call it too. */
  sow?: (pit: number) => void;
}

export function useSowing(room: LiveRoom<Kalah>, allowed: boolean): Sowing {
  const [sent, setSent] = useState<{ pit: number; from: Position } | null>(null);
  const { state } = room;

  function sow(pit: number): void {
    setSent({ pit, from: state });
    asOnePress(send(room, pit))
      .catch(showError)
      .finally(() => setSent(null));
  }

  useLayoutEffect(() => {
    if (!allowed || sent) return undefined;
    const onKey = (event: KeyboardEvent): void => {
      const pit = Number(event.key) - 1;
      if (state.pits[state.turn][pit] && !event.repeat && isShortcut(event)) sow(pit);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  if (!sent) return allowed ? { sow } : {};
  return room.status === 'playing' && samePosition(sent.from, state) ? { sent: sent.pit } : {};
}

/** An offer also moves the room on, but does not make a move stale. */
async function send(room: LiveRoom<Kalah>, pit: number): Promise<void> {
  const { seq, state } = room;
  try {
    await room.act({ type: 'sow', pit }, { after: seq });
  } catch (error) {
    const stale = error instanceof ParlourError && error.code === 'STALE';
    if (!stale || room.seq === seq || !samePosition(state, room.state)) throw error;
    await send(room, pit);
  }
}
