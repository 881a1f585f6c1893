import { isSame } from '../../shared/patch/plain.js';
import { ParlourError } from '../../shared/protocol/errors.js';
import type {
  Joined,
  Presence,
  Role,
  Room,
  RoomPatch,
  Signal,
  Update,
} from '../../shared/protocol/index.js';
import { Queue } from '../../shared/queue.js';
import { ignore } from './abort.js';
import { Emitter } from './emitter.js';
import { hasCode } from './failures.js';
import type { Link } from './link.js';
import { changedFields, Replica } from './replica.js';

const BROKEN_ROOM_REST_MS = 2000;
/** The room has no seat to give, or the game's `join` has refused. Either leaves watching. */
const NO_SEAT = ['ROOM_FULL', 'ILLEGAL_ACTION', 'NOT_YOUR_TURN'] as const;

/** One handle's part in a feed, from the moment that it is asked for. */
export interface Claim {
  role: Role;
  name?: string;
  /** Whether its going leaves the seat of a waiting room as it is. */
  keepSeat: boolean;
  /** The server has let it in. */
  granted?: boolean;
  /** Why the feed has ended it. */
  ended?: ParlourError;
}

/** All that is known of a room. It is replaced on each change, and so is its `room`. */
export interface Sight {
  room: Room;
  seat: number | null;
  host: boolean;
  removed?: true;
  presence: Presence;
  connected: boolean;
}

/**
 * How a room moves on: by an entry, which has the `id` of its action if this connection sent that,
 * or in a way that says nothing of which actions it now holds.
 */
export type Step = (Pick<Update, 'seq' | 'state'> & Pick<RoomPatch, 'id'>) | 'unknown';

/** An older server does not say who hosts. */
type Greeted = Omit<Joined, 'host'> & Partial<Joined>;

/** A claim, and the feed that has granted it. */
export interface Place {
  feed: Feed;
  claim: Claim;
}

export interface FeedKeeper {
  /** What a leave has to wait for, since the answer to a match may be this very room. */
  unansweredMatches(): Promise<unknown> | null;
  forget(feed: Feed): void;
}

/**
 * One connection's place in one room, which its handles share. Joining, joining again and leaving
 * take turns, and each decides what to send only when it can be sent.
 */
export class Feed {
  readonly claims = new Set<Claim>();
  readonly changes = new Emitter();
  /** Ahead of the sight's change, and so of every listener that a program has. */
  readonly steps = new Emitter<Step>();
  readonly updates = new Emitter<Update>();
  readonly signals = new Emitter<Signal>();
  readonly #turns = new Queue();
  #sight: Sight | null = null;
  /** It is `null` while the answer to a join is awaited, which makes patches and syncs void. */
  #replica: Replica | null = null;

  constructor(
    readonly link: Link,
    readonly roomId: string,
    private readonly keeper: FeedKeeper,
  ) {}

  /** What an action waits for: only a server that has let us in can tell if it has it already. */
  get obstacle(): Promise<void> | null {
    const { link } = this;
    return this.#turns.end ?? (link.connected || link.ended ? null : link.changes.next());
  }

  /** Only for a claim that has been granted. */
  get sight(): Sight {
    if (!this.#sight) throw new Error('This room has not been joined.');
    return this.#sight;
  }

  /** Whether a quick match could lead here. */
  get maySeek(): boolean {
    return this.#sight?.room.seeking ?? true;
  }

  /** A join that is called off after it was sent may have taken a seat, and so leaves again. */
  async enter(claim: Claim, signal?: AbortSignal): Promise<void> {
    const attempt = { made: false };
    const join = (): Promise<void> => {
      attempt.made = true;
      return this.#join(claim.role, claim.name, [claim]);
    };
    this.claims.add(claim);
    try {
      await this.#inTurn(() => this.link.persist(join, signal));
    } catch (error) {
      if (attempt.made && signal?.aborted) this.release(claim).catch(ignore);
      else this.withdraw(claim);
      throw error;
    }
  }

  /** The answer of a join is the truth, whatever its `seq`: a backup may have been restored. */
  grant({ room, seat, host = false, removed }: Greeted, claims: Claim[]): void {
    for (const claim of claims) claim.granted = true;
    if (!this.#sight?.connected) this.steps.emit('unknown');
    this.link.note(room);
    this.#replica = new Replica(room);
    const online = room.seats.map((_, n) => n === seat);
    const presence = this.#sight?.presence ?? { roomId: room.id, online, spectators: 0 };
    const sight = { room, seat, host, removed, presence, connected: true };
    if (!isSame(sight, this.#sight)) this.#show(sight);
  }

  /** The last claim to go leaves the room. */
  release(claim: Claim): Promise<void> {
    this.claims.delete(claim);
    return this.leave(claim.keepSeat);
  }

  /** Takes a claim away without a word to the server. */
  withdraw(claim: Claim): void {
    this.claims.delete(claim);
    this.#tidy();
  }

  leave(keepSeat: boolean): Promise<void> {
    const leave = async (): Promise<void> => {
      for (let matches; this.maySeek && (matches = this.keeper.unansweredMatches());) await matches;
      if (this.#granted.length === 0)
        await this.link.ask('room:leave', { roomId: this.roomId, keepSeat });
    };
    if (this.#granted.length > 0) return Promise.resolve();
    return this.#inTurn(() => this.link.persist(leave));
  }

  hearPatch(patch: RoomPatch): void {
    if (!this.#replica) return;
    const update = this.#replica.advance(patch);
    if (update) this.hearUpdate(update, { seq: update.seq, state: update.state, id: patch.id });
    else this.rejoin();
  }

  /** It shows as a drop that is over at once, since programs look for missed updates after one. */
  hearSync(joined: Joined): void {
    if (!this.#replica) return;
    const { sight } = this;
    if (sight.seat !== null && joined.seat === null) this.rejoin();
    else {
      this.#show({ ...sight, connected: false });
      this.grant(joined, []);
    }
  }

  hearUpdate(update: Update, step: Step = 'unknown'): void {
    if (!this.#sight) return;
    this.steps.emit(step);
    this.link.note(update);
    const { room: before, seat } = this.#sight;
    const { seq, at, status, state } = update;
    const seeking = before.seeking && status === 'waiting';
    const room: Room = { ...before, ...changedFields(update), seq, at, status, state, seeking };
    const host = seat === null ? this.#sight.host : room.seats[seat]?.host === true;
    this.#sight = { ...this.#sight, room, host };
    this.updates.emit(update);
    this.changes.emit();
    // A quick match frees the seat of a player who seemed to have gone.
    if (seat !== null && !room.seats[seat]) this.rejoin();
  }

  hearPresence(presence: Presence): void {
    if (this.#sight && !isSame(presence, this.#sight.presence))
      this.#show({ ...this.#sight, presence });
  }

  rejoin(): void {
    if (!this.#sight?.connected) return;
    this.#replica = null;
    this.#sight = { ...this.#sight, room: { ...this.#sight.room }, connected: false };
    void this.#inTurn(() =>
      this.link.persist(() => this.#joinAgain()).catch((error: unknown) => this.end(error)),
    );
    this.changes.emit();
  }

  end(reason: unknown): void {
    if (!(reason instanceof ParlourError)) throw reason;
    for (const claim of this.#granted) {
      claim.ended = reason;
      this.withdraw(claim);
    }
    this.changes.emit();
  }

  get #granted(): Claim[] {
    return [...this.claims].filter(({ granted }) => granted);
  }

  async #join(
    as: Role,
    name: string | undefined,
    claims: Claim[],
    had?: { seat: number; seq: number },
  ): Promise<void> {
    const request = { roomId: this.roomId, as, name, patches: true, had };
    await this.link.ask('room:join', request, { onAnswer: (joined) => this.grant(joined, claims) });
  }

  async #joinAgain(): Promise<void> {
    const latest = this.#granted.at(-1);
    if (!latest || this.sight.connected) return;
    const { room, seat } = this.sight;
    // A name is sent only for a seat that may have been freed, since another tab may have changed it.
    const mayBeFreed = room.seeking || (room.status === 'waiting' && room.minSeats !== undefined);
    const name = mayBeFreed ? (room.seats[seat ?? -1]?.name ?? latest.name) : undefined;
    const unseated = latest.role === 'player' && seat === null && !room.open;
    const had = seat === null ? undefined : { seat, seq: room.seq };
    try {
      await this.#join(unseated ? 'returning' : latest.role, name, [], had);
    } catch (error) {
      // This server's rules cannot read the room, as in a rolled-back deploy. The next one's may.
      if (hasCode(error, 'INTERNAL'))
        throw new ParlourError('UNAVAILABLE', 'The room cannot be read.', BROKEN_ROOM_REST_MS);
      if (!NO_SEAT.some((code) => hasCode(error, code)) || latest.role !== 'player') throw error;
      for (const claim of this.#granted) claim.role = 'returning';
      await this.#joinAgain();
    }
  }

  #show(sight: Sight): void {
    this.#sight = { ...sight, room: { ...sight.room } };
    this.changes.emit();
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const result = this.#turns.run(task);
    const tidy = (): void => this.#tidy();
    result.then(tidy, tidy);
    return result;
  }

  #tidy(): void {
    if (this.claims.size === 0 && !this.#turns.end) this.keeper.forget(this);
  }
}
