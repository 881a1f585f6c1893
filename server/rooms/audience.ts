import type { Presence, ServerEvents } from '../../shared/protocol/index.js';
import { seatOf, type Seats } from '../../shared/room/document.js';
import type { Snapshot } from '../../shared/room/log.js';
import { viewUpdates } from '../../shared/room/views.js';
import { NOBODY, together, type Occupancy } from './peers.js';
import type { Services, Urgency } from './services.js';
import type { Cancel } from './time.js';

const PRESENCE_EVERY_MS = 250;

/** An event for viewers, serialised once however many get it. */
export interface Message {
  event: keyof ServerEvents | 'server:sending';
  json: string;
  /** Where the socket layer keeps its encoding, for the next viewer. */
  frame?: string;
}

export type Updates = (seat: number | null) => Message;

/** Each seat's update. It is made before the commit, so that a view that throws stores nothing. */
export function prepareUpdates(before: Snapshot, room: Snapshot): Updates {
  const { game, document } = room;
  const jsonFor = viewUpdates(before, room);
  const prepare: Updates = (seat) => ({ event: 'room:update', json: jsonFor(seat) });
  const common = prepare(null);
  const bySeat = game.view || game.viewEvent ? document.seats.map((_, seat) => prepare(seat)) : [];
  return (seat) => (seat === null ? common : (bySeat[seat] ?? common));
}

export interface Viewer {
  /** The hash of the viewer's token. */
  readonly owner: string | null;
  send(message: Message): void;
  /** Ends the connection, so that its client joins again and learns what is true now. */
  drop(): void;
}

/** The viewers that a room has on this server, and what they are told of each other. */
export class Audience {
  readonly #seatByViewer = new Map<Viewer, number | null>();
  #elsewhere = NOBODY;
  #cancelPresence: Cancel | null = null;

  constructor(
    private readonly roomId: string,
    private seats: Seats,
    private readonly services: Services,
  ) {}

  get size(): number {
    return this.#seatByViewer.size;
  }

  get here(): Occupancy {
    const seated = [...this.#seatByViewer.values()].filter((seat) => seat !== null);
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
    return this.#seatByViewer.get(viewer);
  }

  add(viewer: Viewer, seat: number | null): void {
    this.#seatByViewer.set(viewer, seat);
    this.#changed(seat !== null);
  }

  remove(viewer: Viewer): void {
    const seat = this.#seatByViewer.get(viewer);
    if (this.#seatByViewer.delete(viewer)) this.#changed(seat !== null);
  }

  /** A viewer's seat is their owner's. Once that is freed, they see only what a spectator sees. */
  setSeats(seats: Seats): void {
    this.seats = seats;
    for (const [viewer, seat] of this.#seatByViewer) {
      if (seat === null || seats[seat]?.owner === viewer.owner) continue;
      this.add(viewer, seatOf({ seats }, viewer.owner));
    }
  }

  setElsewhere(occupancy: Occupancy): void {
    this.#elsewhere = occupancy;
    this.#changed(false);
  }

  tell(messageFor: Updates): void {
    this.#seatByViewer.forEach((seat, viewer) => viewer.send(messageFor(seat)));
  }

  dropAll(): void {
    for (const viewer of [...this.#seatByViewer.keys()]) viewer.drop();
  }

  close(): void {
    this.#cancelPresence?.();
    this.services.peers.attend(this.roomId, NOBODY);
  }

  /** Other servers hear of a seat at once, since a quick match depends on it. */
  #changed(urgent: boolean): void {
    const { peers, time } = this.services;
    if (urgent) peers.attend(this.roomId, this.here);
    this.#cancelPresence ??= time.after(PRESENCE_EVERY_MS, () => {
      this.#cancelPresence = null;
      const { here } = this;
      peers.attend(this.roomId, here);
      const { seats, spectators } = together(here, this.#elsewhere);
      const online = this.seats.map((seat, index) => Boolean(seat?.bot) || seats.includes(index));
      const presence: Presence = { roomId: this.roomId, online, spectators };
      const message: Message = { event: 'room:presence', json: JSON.stringify(presence) };
      this.tell(() => message);
    });
  }
}
