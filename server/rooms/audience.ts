import type { Joined, Presence } from '../../shared/protocol/index.js';
import { seatOf } from '../../shared/room/people.js';
import type { Views } from '../../shared/room/views.js';
import { toRefusal } from '../app/failures.js';
import type { Announcement, Message, Outlook, Viewer } from './announcement.js';
import { NOBODY, together, type Occupancy } from './peers.js';
import type { Services, Urgency } from './services.js';
import type { Cancel } from './time.js';

/** Presence lists every seat for every viewer, so a room of many seats sends it less often. */
const PRESENCE_EVERY = { leastMs: 250, msPerSeat: 8, mostMs: 2000 };

/** The viewers that a room has on this server, and what they are told of each other. */
export class Audience {
  readonly #outlooks = new Map<Viewer, Outlook>();
  #elsewhere = NOBODY;
  #cancelPresence: Cancel | null = null;

  constructor(
    private readonly roomId: string,
    private views: Views,
    private readonly services: Services,
  ) {}

  get size(): number {
    return this.#outlooks.size;
  }

  get outlooks(): Iterable<Outlook> {
    return this.#outlooks.values();
  }

  get here(): Occupancy {
    const seated = [...this.outlooks].flatMap(({ seat }) => seat ?? []);
    return { seats: [...new Set(seated)], spectators: this.size - seated.length };
  }

  /** Over all servers. */
  get urgency(): Urgency {
    const { seats, spectators } = together(this.here, this.#elsewhere);
    if (seats.length > 0) return 'player';
    return spectators > 0 ? 'spectator' : 'nobody';
  }

  readonly isHere = (seat: number): boolean => this.here.seats.includes(seat);

  /** `undefined` if the viewer has not joined. */
  seatOf(viewer: Viewer): number | null | undefined {
    return this.#outlooks.get(viewer)?.seat;
  }

  /** Gives the room from which the viewer's updates go on. A `seated` one gets their owner's seat. */
  admit(viewer: Viewer, seated: boolean, patches: boolean): Joined {
    const seat = seated ? seatOf(this.views.room.document, viewer) : null;
    const joined = { seat, room: this.views.whole(seat), now: this.services.time.now() };
    this.#outlooks.set(viewer, { seat, patches });
    this.#changed(seat !== null);
    return joined;
  }

  remove(viewer: Viewer): void {
    const seat = this.seatOf(viewer);
    if (this.#outlooks.delete(viewer)) this.#changed(seat !== null);
  }

  setElsewhere(occupancy: Occupancy): void {
    this.#elsewhere = occupancy;
    this.#changed(false);
  }

  /** Moves everyone on by one entry. */
  tell(announcement: Announcement): void {
    this.views = announcement.updates.after;
    const reseated = this.views.room.head.metadata !== null;
    this.#outlooks.forEach((outlook, viewer) => {
      try {
        if (reseated && !this.#stillHolds(viewer, outlook)) this.#sync(viewer, outlook);
        else viewer.send(announcement.messageFor(viewer, outlook));
      } catch (error) {
        this.#lose(viewer, error);
      }
    });
  }

  /** Moves everyone to a room that does not follow from what they were told. */
  syncAll(views: Views): void {
    this.views = views;
    this.#outlooks.forEach((outlook, viewer) => {
      try {
        this.#sync(viewer, outlook);
      } catch (error) {
        this.#lose(viewer, error);
      }
    });
  }

  dropAll(): void {
    for (const viewer of [...this.#outlooks.keys()]) viewer.drop();
  }

  close(): void {
    this.#cancelPresence?.();
    this.services.peers.attend(this.roomId, NOBODY);
  }

  #stillHolds(viewer: Viewer, { seat }: Outlook): boolean {
    return seat === null || seatOf(this.views.room.document, viewer) === seat;
  }

  /** A viewer's seat is their owner's. Once that is freed, they see only what a spectator sees. */
  #sync(viewer: Viewer, { seat, patches }: Outlook): void {
    if (!patches) {
      viewer.drop();
      return;
    }
    const joined = this.admit(viewer, seat !== null, patches);
    viewer.send({ event: 'room:sync', json: JSON.stringify(joined) });
    if (seat !== null && joined.seat === null) viewer.lostSeat?.(this.roomId);
  }

  /** A view that cannot be made must not keep the others from theirs. */
  #lose(viewer: Viewer, error: unknown): void {
    toRefusal(error, this.services.log, this.roomId);
    viewer.drop();
  }

  get #presenceDelay(): number {
    const { leastMs, msPerSeat, mostMs } = PRESENCE_EVERY;
    return Math.min(Math.max(this.views.room.document.seats.length * msPerSeat, leastMs), mostMs);
  }

  /** Other servers hear of a seat at once, since a quick match depends on it. */
  #changed(urgent: boolean): void {
    const { peers, time } = this.services;
    if (urgent) peers.attend(this.roomId, this.here);
    this.#cancelPresence ??= time.after(this.#presenceDelay, () => {
      this.#cancelPresence = null;
      const { here } = this;
      peers.attend(this.roomId, here);
      const { seats, spectators } = together(here, this.#elsewhere);
      const connected = new Set(seats);
      const online = this.views.room.document.seats.map(
        (seat, index) => Boolean(seat?.bot) || connected.has(index),
      );
      const presence: Presence = { roomId: this.roomId, online, spectators };
      const message: Message = { event: 'room:presence', json: JSON.stringify(presence) };
      for (const viewer of this.#outlooks.keys()) viewer.send(message);
    });
  }
}
