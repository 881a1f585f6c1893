import { showEvents } from '../../shared/game/referee.js';
import type { ServerEvents } from '../../shared/protocol/index.js';
import type { Person } from '../../shared/room/people.js';
import type { Updates } from '../../shared/room/updates.js';
import { pointOfView, viewState } from '../../shared/room/views.js';

/** An event for viewers, serialised once however many get it. */
export interface Message {
  event: keyof ServerEvents | 'server:sending';
  json: string;
  /** Where the socket layer keeps its encoding, for the next viewer. */
  frame?: string;
  /** A viewer who is behind with their reading does without it. */
  volatile?: true;
}

export interface Viewer extends Person {
  send(message: Message): void;
  /** Ends the connection, so that its client joins again and learns what is true now. */
  drop(): void;
  /** They were let in to play, and go on as a spectator. */
  lostSeat?(roomId: string): void;
}

/** How a viewer looks at a room. */
export interface Outlook {
  seat: number | null;
  host: boolean;
  patches: boolean;
}

/** The messages about one entry. Each is made once, and only if somebody is there to get it. */
export class Announcement {
  readonly #messages: (Message | undefined)[] = [];

  /** The `sender` is the viewer whose action the entry holds. */
  constructor(
    readonly updates: Updates,
    private readonly sender?: Viewer,
  ) {}

  get #differsBySeat(): boolean {
    const { game } = this.updates.after.room;
    return game.view !== undefined || game.viewEvent !== undefined;
  }

  /** Runs the game's `turn` and views ahead of the commit, so that one that throws stores nothing. */
  rehearse(present: Iterable<Outlook>): void {
    this.updates.after.turn(null);
    if (!this.#differsBySeat) return;
    const { room } = this.updates.after;
    const { game, head, document } = room;
    // Where the state stays as it was, only a seat that is newly taken has a view to try.
    const before = this.updates.before?.room.document.seats;
    const taken = (seat: number): boolean => Boolean(document.seats[seat] && !before?.[seat]);
    const seats = [...document.seats.keys()];
    const absent = new Set(head.gameSeq === null ? [null, ...seats] : seats.filter(taken));
    for (const outlook of present) {
      this.#shared(outlook);
      absent.delete(outlook.seat);
    }
    for (const seat of absent) {
      if (game.view) viewState(room, seat);
      showEvents(game, head.events, pointOfView(room, seat));
    }
  }

  messageFor(viewer: Viewer, outlook: Outlook): Message {
    const message = this.#shared(outlook);
    if (viewer !== this.sender || !outlook.patches) return message;
    const { actionId } = this.updates.after.room.head;
    return { event: message.event, json: `${message.json.slice(0, -1)},"id":${actionId}}` };
  }

  #shared({ seat, patches }: Outlook): Message {
    const { updates } = this;
    const slot = 2 * (seat === null || !this.#differsBySeat ? 0 : seat + 1) + Number(patches);
    return (this.#messages[slot] ??= patches
      ? { event: 'room:patch', json: updates.patch(seat) }
      : { event: 'room:update', json: updates.whole(seat) });
  }
}
