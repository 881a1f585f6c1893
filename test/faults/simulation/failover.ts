import { Store } from '../../../server/store/store.js';
import { replay } from '../replay.js';

/** These are never lost, so that no seat may change hands here either. */
const SEATING_ENTRIES = 3;

/**
 * Takes the last entries from one room's log, as a failover to a standby that lags does. The checks
 * excuse just those entries, and no other room loses any.
 */
export class Failover {
  roomId = null;
  lost = [];
  /** By room and `seq`. */
  #summaries = new Map();
  /** The tags of the entries that were committed together with the one before. */
  #midCommit = new Set();

  constructor(world) {
    this.world = world;
    this.store = new Store(world.database, console);
  }

  note({ append, summary, create }, midCommit) {
    if (midCommit) this.#midCommit.add(append.entry.tag);
    if (create) this.#summaries.set(create.header.id, [create.summary]);
    const summaries = this.#summaries.get(append?.roomId);
    summaries?.push(summary ?? summaries.at(-1));
  }

  lostAt(roomId, seq) {
    return roomId === this.roomId ? this.lost.filter((entry) => entry.seq === seq) : [];
  }

  isLost(tag) {
    return this.lost.some((entry) => entry.tag === tag);
  }

  async loseTail() {
    const { world, roomId } = this;
    const kept = Math.max(SEATING_ENTRIES, world.stored.get(roomId) + 1 - world.dice.roll(1, 6));
    if (kept > world.stored.get(roomId)) return;
    const tail = replay(await this.store.entries(roomId, 0, 100_000)).slice(kept);
    if (this.#midCommit.has(tail[0].tag)) world.count('failover within a shared commit');
    for (const entry of tail) {
      world.count('lost entry');
      world.applied.delete(JSON.parse(entry.actionId));
      this.lost.push(entry);
    }
    world.stored.set(roomId, kept - 1);
    const summaries = this.#summaries.get(roomId);
    summaries.length = kept;
    const { status, dueAt, changedAt } = summaries.at(-1);
    await world.database.query(
      'DELETE FROM entries WHERE room = (SELECT serial FROM rooms WHERE id = ?) AND seq >= ? RETURNING 1',
      [roomId, kept],
    );
    await world.database.query(
      'UPDATE rooms SET status = ?, due_at = ?, changed_at = ? WHERE id = ? RETURNING 1',
      [status, dueAt, changedAt, roomId],
    );
  }
}
