import type { Joined } from '../../shared/protocol/index.js';
import { isBanned, isHost, seatOf } from '../../shared/room/people.js';
import { takesAttendance } from '../../shared/room/roll-call.js';
import type { Views } from '../../shared/room/views.js';
import { toRefusal } from '../app/failures.js';
import type { Announcement, Message, Outlook, Viewer } from './announcement.js';
import { NOBODY, type Occupancy } from './peers.js';
import { Roster } from './roster.js';
import type { Services } from './services.js';
import type { Cancel } from './time.js';

/** Presence lists every seat for every viewer, so a room of many seats sends it less often. */
const PRESENCE_EVERY = { leastMs: 250, msPerSeat: 8, mostMs: 2000 };

/** The viewers that a room has on this server, and what they are told. */
export class Audience {
  readonly #outlooks = new Map<Viewer, Outlook>();
  readonly roster = new Roster(this.#outlooks, () => this.views.room);
  #cancelPresence: Cancel | null = null;
  /** While viewers are moved to their new seats, a count would find some of them gone. */
  #reseating = false;

  /** `onAttendance` is for rooms whose rules ask who is connected. */
  constructor(
    private views: Views,
    private readonly services: Services,
    private readonly onAttendance: () => void,
  ) {}

  get size(): number {
    return this.#outlooks.size;
  }

  get outlooks(): Iterable<Outlook> {
    return this.#outlooks.values();
  }

  /** `undefined` if the viewer has not joined. */
  seatOf(viewer: Viewer): number | null | undefined {
    return this.#outlooks.get(viewer)?.seat;
  }

  /** Gives the room from which the viewer's updates go on. A `seated` one gets their owner's seat. */
  admit(viewer: Viewer, seated: boolean, patches: boolean): Joined {
    const { document } = this.views.room;
    const [seat, host] = [seated ? seatOf(document, viewer) : null, isHost(document, viewer)];
    const joined = { seat, host, room: this.views.whole(seat), now: this.services.time.now() };
    const [before, outlook] = [this.#outlooks.get(viewer), { seat, host, patches }];
    this.#outlooks.set(viewer, outlook);
    this.#moved(outlook, before);
    return isBanned(document, viewer) ? { ...joined, removed: true } : joined;
  }

  remove(viewer: Viewer): void {
    const outlook = this.#outlooks.get(viewer);
    if (outlook && this.#outlooks.delete(viewer)) this.#moved(outlook);
  }

  setElsewhere(occupancy: Occupancy | null): void {
    this.roster.setElsewhere(occupancy);
    this.#takeAttendance();
    if (this.size > 0) this.#tellPresenceSoon();
  }

  /** Moves everyone on by one entry. */
  tell(announcement: Announcement): void {
    const before = this.views.room.document;
    this.views = announcement.updates.after;
    const { head, document } = this.views.room;
    const send = (viewer: Viewer, outlook: Outlook): void =>
      viewer.send(announcement.messageFor(viewer, outlook));
    if (head.metadata === null && document.status === before.status) {
      this.#forEach(send);
      return;
    }
    this.#reseat((viewer, outlook) => {
      if (this.#carryOver(viewer, outlook)) send(viewer, outlook);
      else this.#sync(viewer, outlook);
    });
  }

  /** Moves everyone to a room that does not follow from what they were told. */
  syncAll(views: Views): void {
    this.views = views;
    this.#reseat((viewer, outlook) => this.#sync(viewer, outlook));
  }

  /** Passes a `Signal` to everyone but its sender. */
  signal(json: string, sender?: Viewer): void {
    const message: Message = { event: 'room:signal', json, volatile: true };
    for (const viewer of this.#outlooks.keys()) if (viewer !== sender) viewer.send(message);
  }

  dropAll(): void {
    for (const viewer of [...this.#outlooks.keys()]) viewer.drop();
  }

  close(): void {
    this.#cancelPresence?.();
    this.services.peers.attend(this.#roomId, NOBODY);
  }

  get #roomId(): string {
    return this.views.room.header.id;
  }

  /** A view that cannot be made must not keep the others from theirs. */
  #forEach(inform: (viewer: Viewer, outlook: Outlook) => void): void {
    this.#outlooks.forEach((outlook, viewer) => {
      try {
        inform(viewer, outlook);
      } catch (error) {
        toRefusal(error, this.services.log, this.#roomId);
        viewer.drop();
      }
    });
  }

  #reseat(inform: (viewer: Viewer, outlook: Outlook) => void): void {
    this.#reseating = true;
    this.#forEach(inform);
    this.#reseating = false;
    this.roster.recount();
    this.#recounted();
    // Bots count as online, and a group's seats come and go with nobody connecting.
    if (this.views.room.document.minSeats !== undefined) this.#tellPresenceSoon();
  }

  /** False if an update cannot tell a viewer where they stand now. A seat shows that it is the host's. */
  #carryOver(viewer: Viewer, outlook: Outlook): boolean {
    const { document } = this.views.room;
    const host = isHost(document, viewer);
    if (outlook.seat === null) return host === outlook.host;
    outlook.host = host;
    return seatOf(document, viewer) === outlook.seat;
  }

  /** A viewer's seat is their owner's. Once that is freed, they see only what a spectator sees. */
  #sync(viewer: Viewer, { seat, patches }: Outlook): void {
    if (!patches) {
      viewer.drop();
      return;
    }
    const joined = this.admit(viewer, seat !== null, patches);
    viewer.send({ event: 'room:sync', json: JSON.stringify(joined) });
    if (seat !== null && joined.seat === null) viewer.lostSeat?.(this.#roomId);
  }

  /** The room's rules wait for no spectator but the first and the last, so a crowd is counted later. */
  #moved(...outlooks: (Outlook | undefined)[]): void {
    const matters = outlooks.some((outlook) => outlook && (outlook.seat !== null || outlook.host));
    this.roster.recount();
    if (!this.#reseating && (matters || this.size <= 1)) this.#recounted();
    this.#tellPresenceSoon();
  }

  #recounted(): void {
    this.services.peers.attend(this.#roomId, this.roster.here);
    this.#takeAttendance();
  }

  #takeAttendance(): void {
    if (!takesAttendance(this.views.room)) return;
    this.roster.takeAttendance(this.services.time.now());
    this.onAttendance();
  }

  #tellPresenceSoon(): void {
    const { peers, time } = this.services;
    const { leastMs, msPerSeat, mostMs } = PRESENCE_EVERY;
    const seats = this.views.room.document.seats.length;
    const delayMs = Math.min(Math.max(seats * msPerSeat, leastMs), mostMs);
    this.#cancelPresence ??= time.after(delayMs, () => {
      this.#cancelPresence = null;
      peers.attend(this.#roomId, this.roster.here);
      const json = JSON.stringify(this.roster.presence);
      const message: Message = { event: 'room:presence', json };
      for (const viewer of this.#outlooks.keys()) viewer.send(message);
    });
  }
}
