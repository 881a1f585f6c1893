import { useLayoutEffect, useState } from 'preact/hooks';
import type { Game } from '../../../shared/game/game.js';
import type { Update } from '../../../shared/protocol/index.js';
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
  let { connected } = room;
  /** After a drop, the server may be one that was restored from a backup. */
  let inDoubt = false;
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

  function cutTo(length: number): void {
    if (log.splice(length).length > 0 && !stopped) publish([...log]);
  }

  function onChange(): void {
    if (room.connected && !connected) {
      ahead.clear();
      cutTo(room.seq + 1);
      inDoubt = true;
    }
    connected = room.connected;
    fillGap();
  }

  /** Reads the last known update again, to see that the log still goes on from it. */
  function fillGap(): void {
    if (reading || stopped || room.ended || (!inDoubt && log.length > room.seq)) return;
    reading = true;
    inDoubt = false;
    const last = log.at(-1);
    room
      .history((last?.seq ?? 0) - 1)
      .then((updates) => {
        const parted = last !== undefined && updates[0]?.at !== last.at;
        if (parted) cutTo(0);
        else add(updates);
        reading = false;
        if (parted || inDoubt || updates.length > 1) fillGap();
      })
      .catch(showError);
  }

  const stops = [room.onUpdate((update) => add([update])), room.onChange(onChange)];
  publish([]);
  fillGap();
  return () => {
    stopped = true;
    for (const stop of stops) stop();
  };
}
