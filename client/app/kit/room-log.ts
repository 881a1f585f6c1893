import { useLayoutEffect, useState } from 'preact/hooks';
import type { Game } from '../../../shared/game/game.js';
import type { Update } from '../../../shared/protocol/index.js';
import type { LiveRoom, ParlourError } from '../../sdk/index.js';
import { isDenial } from './denial.js';
import { showError } from './notices.js';
import { Store } from './store.js';

/** Why the site keeps the open room's log from this viewer. The frame shows it. */
export const logDenial = new Store<ParlourError | null>(null);

type SeenBy = 'this viewer' | 'spectator';

/**
 * A room's updates without a gap: all, so that `log[n].seq === n`, or at least the last `tail`. It
 * is empty at first, and may be briefly behind the room after a drop. What was not seen live is as
 * a spectator saw it, unless only a player may read it. With `seenBy` set to a spectator, all of it is.
 */
export function useRoomLog<G extends Game>(
  room: LiveRoom<G>,
  tail = Infinity,
  seenBy: SeenBy = 'this viewer',
): Update<G>[] {
  const [log, setLog] = useState<Update<G>[]>([]);
  useLayoutEffect(() => setLog([]), [room]);
  useLayoutEffect(() => followLog(room, tail, seenBy, setLog), [room, tail, seenBy]);
  return log;
}

function followLog<G extends Game>(
  room: LiveRoom<G>,
  tail: number,
  seenBy: SeenBy,
  publish: (log: Update<G>[]) => void,
): () => void {
  let log: Update<G>[] = [];
  /** The `seq` that the log goes on with. */
  let next = 0;
  const ahead = new Map<number, Update<G>>();
  let { connected } = room;
  /** After a drop, the server may be one that has lost the end of the log. */
  let inDoubt = false;
  let reading = false;
  let denied = false;
  let stopped = false;

  function add(updates: Update<G>[]): void {
    for (const update of updates) {
      if (update.seq >= next && !ahead.has(update.seq)) ahead.set(update.seq, update);
    }
    if (inDoubt || !ahead.has(next)) return;
    log = [...log];
    for (let update; (update = ahead.get(next)); ahead.delete(next++)) log.push(update);
    if (!stopped) publish(log);
  }

  function cutTo(seq: number): void {
    if (next <= seq) return;
    log = log.filter((update) => update.seq < seq);
    next = seq;
    if (!stopped) publish(log);
  }

  function onChange(): void {
    if (room.connected && !connected) {
      ahead.clear();
      cutTo(room.seq + 1);
      inDoubt = true;
      denied = false;
    }
    connected = room.connected;
    fillGap();
  }

  function fillGap(): void {
    if (reading || denied || stopped || room.ended || (!inDoubt && next > room.seq)) return;
    reading = true;
    inDoubt = false;
    const start = Math.max(room.seq + 1 - tail, 0);
    // What is shown stays until the new tail is there.
    if (log.length === 0 || next < start) [log, next] = [[], start];
    readOn().catch(onFailure);
  }

  /** A denial stands until the next connection, which may be somebody else's. */
  function onFailure(error: unknown): void {
    if (!isDenial(error)) showError(error);
    else if (!stopped) [reading, denied, logDenial.value] = [false, true, error];
  }

  /** Over HTTP a guest counts as watching even their own game, which a site may forbid. */
  function read(after: number): Promise<Update<G>[]> {
    return room.history(after).catch((error: unknown) => {
      if (!isDenial(error) || room.seat === null || seenBy === 'spectator') throw error;
      return room.history(after, { asSeat: true });
    });
  }

  /** Reads the last known update again, to see that the log still goes on from it. */
  async function readOn(): Promise<void> {
    const last = log.at(-1);
    const updates = await read((last?.seq ?? next) - 1);
    if (!stopped && logDenial.value) logDenial.value = null;
    const parted = last !== undefined && updates[0]?.at !== last.at;
    if (parted) cutTo(0);
    else if (!inDoubt) add(updates);
    reading = false;
    if (parted || inDoubt || updates.length > (last ? 1 : 0)) fillGap();
  }

  function onUpdate(update: Update<G>): void {
    if (seenBy === 'this viewer' || room.seat === null) add([update]);
  }

  const stops = [room.onUpdate(onUpdate), room.onChange(onChange)];
  fillGap();
  return () => {
    stopped = true;
    logDenial.value = null;
    for (const stop of stops) stop();
  };
}
