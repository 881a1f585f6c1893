import type { Presence } from '../../shared/protocol/index.js';
import { isGone, type Attendance, type Attendee } from '../../shared/room/commands.js';
import type { Snapshot } from '../../shared/room/log.js';
import { peopleIn } from '../../shared/room/people.js';
import type { Outlook } from './announcement.js';
import { NOBODY, together, type Occupancy } from './peers.js';
import type { Urgency } from './services.js';

function includes({ seats, spectators, host }: Occupancy, who: Attendee): boolean {
  if (who === 'host') return host === true;
  return who === 'anybody' ? seats.length + spectators > 0 : seats.includes(who);
}

/** Who is in a room, over all servers, and since when the others have been gone. */
export class Roster implements Attendance {
  #here: Occupancy | null = NOBODY;
  /** As last heard. It shows who is online even when it is in doubt, but proves nobody gone. */
  #elsewhere = NOBODY;
  #inDoubt = true;
  /** A seat goes by its owner here, since its number may change. */
  #goneSince = new Map<number | string, number>();

  constructor(
    private readonly outlooks: ReadonlyMap<unknown, Outlook>,
    private readonly room: () => Snapshot,
  ) {}

  get here(): Occupancy {
    if (this.#here) return this.#here;
    const outlooks = [...this.outlooks.values()];
    const seated = outlooks.flatMap(({ seat }) => seat ?? []);
    const host = outlooks.some(({ host }) => host) || undefined;
    return (this.#here = {
      seats: [...new Set(seated)],
      spectators: outlooks.length - seated.length,
      host,
    });
  }

  get urgency(): Urgency {
    const { seats, spectators } = this.#everywhere;
    if (seats.length > 0) return 'player';
    return spectators > 0 ? 'spectator' : 'nobody';
  }

  get headcount(): number {
    return this.outlooks.size + this.#elsewhere.seats.length + this.#elsewhere.spectators;
  }

  get presence(): Presence {
    const { header, document } = this.room();
    const { seats, spectators } = this.#everywhere;
    const connected = new Set(seats);
    const online = document.seats.map(
      (seat, number) => (Boolean(seat?.bot) || connected.has(number)) && !seat?.left,
    );
    const hostAway = Boolean(document.host) && isGone(this, 'host');
    return { roomId: header.id, online, spectators, ...(hostAway && { hostAway }) };
  }

  isHere(who: Attendee): boolean {
    return includes(this.here, who);
  }

  goneSince(who: Attendee): number | null {
    return this.#goneSince.get(this.#keyOf(who)) ?? null;
  }

  /** The viewers on this server have changed. */
  recount(): void {
    this.#here = null;
  }

  setElsewhere(occupancy: Occupancy | null): void {
    this.#inDoubt = occupancy === null;
    this.#elsewhere = occupancy ?? this.#elsewhere;
  }

  /** Notes who is gone now. */
  takeAttendance(now: number): void {
    const everywhere = this.#everywhere;
    const people = peopleIn(this.room().document.seats).map(([number]) => number);
    const expected: Attendee[] = this.#inDoubt ? [] : [...people, 'host', 'anybody'];
    const gone = expected.filter((who) => !includes(everywhere, who));
    this.#goneSince = new Map(gone.map((who) => [this.#keyOf(who), this.goneSince(who) ?? now]));
  }

  get #everywhere(): Occupancy {
    return together(this.here, this.#elsewhere);
  }

  #keyOf(who: Attendee): number | string {
    return typeof who === 'number' ? (this.room().document.seats[who]?.owner ?? who) : who;
  }
}
