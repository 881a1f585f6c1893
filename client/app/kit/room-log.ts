import { useLayoutEffect, useState } from 'preact/hooks';
import type { Game } from '../../../shared/game.js';
import type { Update } from '../../../shared/protocol.js';
import type { LiveRoom } from '../../sdk/index.js';
import { showError } from './notices.js';

/**
 * Every update of a room, so that `log[n].seq === n`. It is empty at first, and may be briefly
 * behind the room after a drop. What was not seen live is as a spectator saw it.
 */
export function useRoomLog<G extends Game>(room: LiveRoom<G>): Update<G>[] {
  const [log, setLog] = useState<Update<G>[]>([]);
  useLayoutEffect(() => followLog(room, setLog), [room]);
  return log;
}

function followLog<G extends Game>(
  room: LiveRoom<G>,
  publish: (log: Update<G>[]) => void,
): () => void {
  const log: Update<G>[] = [];
  const ahead = new Map<number, Update<G>>();
  let reading = false;
  let stopped = false;

  function add(updates: Update<G>[]): void {
    for (const update of updates) {
      if (update.seq >= log.length && !ahead.has(update.seq)) ahead.set(update.seq, update);
    }
    const before = log.length;
    for (let next; (next = ahead.get(log.length)); ahead.delete(next.seq)) log.push(next);
    if (log.length > before && !stopped) publish([...log]);
  }

  function fillGap(): void {
    if (reading || stopped || room.ended || log.length > room.seq) return;
    reading = true;
    room
      .history(log.length - 1)
      .then((updates) => {
        add(updates);
        reading = false;
        if (updates.length > 0) fillGap();
      })
      .catch(showError);
  }

  const stops = [room.onUpdate((update) => add([update])), room.onChange(fillGap)];
  publish([]);
  fillGap();
  return () => {
    stopped = true;
    for (const stop of stops) stop();
  };
}
