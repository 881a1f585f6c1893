import { createHash } from 'node:crypto';
import { ParlourError } from '../../shared/protocol/errors.js';
import { withoutHost, type Plan } from '../../shared/room/create.js';
import type { Snapshot } from '../../shared/room/log.js';
import { isHalfFull } from '../../shared/room/seating.js';
import { Queues } from './queues.js';
import type { Room } from './room.js';
import type { Rooms } from './rooms.js';
import { join, type Arrival } from './visits.js';

/** Throws if the person may not sit down in the room that was found. */
type Vet = (roomId: string) => Promise<unknown>;

/** Seats people in the one room that seeks players for their game and options. */
export class Matchmaker {
  /** The database settles races. These lines only keep this server from racing itself. */
  readonly #lines: Queues;

  constructor(private readonly rooms: Rooms) {
    this.#lines = new Queues(rooms.services.limits.queuedPerSeat);
  }

  /** The plan is for the room that has to be made if none is waiting. */
  async match(plan: Plan, arrival: Arrival, vet?: Vet): Promise<void> {
    if (plan.metadata.seats.length === 0)
      throw new ParlourError('BAD_REQUEST', `${plan.game.id} has no seats to match.`);
    if (arrival.viewer.owner === null) {
      throw new ParlourError('NOT_SEATED', 'To be matched, connect with auth: { token }.');
    }
    const seekKey = seekKeyOf(plan);
    await this.#lines.run(seekKey, () =>
      this.#seat(withoutHost({ ...plan, seekKey }), { ...arrival, matched: true }, vet),
    );
  }

  async #seat(plan: Plan, arrival: Arrival, vet?: Vet): Promise<void> {
    const { rooms } = this;
    for (;;) {
      const { id } = (await rooms.create(plan)).header;
      await vet?.(id);
      const room = await rooms.get(id);
      if ((await this.#blocksMatches(room.snapshot)) || (await failsToStart(room))) {
        await rooms.services.store.stopSeeking(id);
        continue;
      }
      try {
        await join(room, arrival);
        return;
      } catch (error) {
        // Someone else got there first, so the next look finds another room.
        if (!(error instanceof ParlourError && error.code === 'ROOM_FULL')) throw error;
      }
    }
  }

  /** Whoever fills a waiting room's log, or has stored too much elsewhere, must not hold up the rest. */
  async #blocksMatches(room: Snapshot): Promise<boolean> {
    const { limits, accounts } = this.rooms.services;
    if (isHalfFull(room, limits.bytesPerLog)) return true;
    const [credit] = await Promise.allSettled([accounts?.checkCredit(room.header.creator)]);
    return credit.status === 'rejected';
  }
}

/** If the game's `setup` throws for the players who wait, that room takes no other command. */
async function failsToStart(room: Room): Promise<boolean> {
  const now = room.services.time.now();
  const isLate = ({ document }: Snapshot): boolean => (document.startsAt ?? Infinity) <= now;
  return isLate(room.snapshot) && isLate(await room.read());
}

function seekKeyOf({ game, options }: Plan): string {
  const sortKeys = (_key: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const canonical = JSON.stringify([game.id, JSON.parse(options, sortKeys)]);
  return createHash('sha256').update(canonical).digest('base64url');
}
