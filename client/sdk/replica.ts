import { applyPatch } from '../../shared/patch/apply.js';
import { copyJson } from '../../shared/patch/copy.js';
import { isRecord, isSame } from '../../shared/patch/plain.js';
import type { Room, RoomPatch, Update } from '../../shared/protocol/index.js';

/**
 * A room as the server last had it, which turns its patches into whole updates. A program may
 * change whatever it is given, so nothing in here is shared with one.
 */
export class Replica {
  #room: Room;

  constructor(room: Room) {
    this.#room = copyJson(room);
  }

  /** Gives `null` after a gap, or for a patch that does not apply. */
  advance({ seq, at, events, patch }: RoomPatch): Update | null {
    const before = this.#room;
    const patched = seq === before.seq + 1 ? tryPatch(before, patch) : null;
    if (!isRoom(patched)) return null;
    this.#room = { ...patched, seq, at };
    return updateOf(this.#room, events, before);
  }
}

/** An update has a field of the metadata only if that has changed. */
export function updateOf(room: Room, events: unknown[], before?: Room): Update {
  const { id: roomId, seq, at, status, state, seats, next, result } = room;
  const update: Update = { roomId, seq, at, status, state: copyJson(state), events };
  if (!isSame(seats, before?.seats)) update.seats = copyJson(seats);
  if (next !== before?.next) update.next = next;
  if (!isSame(result, before?.result)) update.result = copyJson(result);
  return update;
}

function tryPatch(room: Room, patch: RoomPatch['patch']): unknown {
  try {
    return applyPatch(room, patch);
  } catch {
    return null;
  }
}

const isRoom = (value: unknown): value is Room => isRecord(value) && Array.isArray(value.seats);
