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

export function updateOf(room: Room, events: unknown[], before?: Room): Update {
  const { id: roomId, seq, at, status, state } = room;
  const changed = copyJson(changedFields(room, before));
  return { roomId, seq, at, status, state: copyJson(state), events, ...changed };
}

/** An update has each of these only if it has changed. */
const FIELDS = ['seats', 'next', 'result', 'minSeats', 'code', 'clock', 'turn'] as const;

type Fields = Pick<Update, (typeof FIELDS)[number]>;

export function changedFields(now: Fields, before: Fields = {}): Fields {
  const changed = FIELDS.filter((field) => !isSame(now[field], before[field]));
  return Object.fromEntries(changed.map((field) => [field, now[field]]));
}

function tryPatch(room: Room, patch: RoomPatch['patch']): unknown {
  try {
    return applyPatch(room, patch);
  } catch {
    return null;
  }
}

const isRoom = (value: unknown): value is Room => isRecord(value) && Array.isArray(value.seats);
