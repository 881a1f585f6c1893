import type {
  CreateRequest,
  MatchRequest,
  OwnRoom,
  RoomPage,
} from '../../shared/protocol/index.js';
import { fitName } from '../../shared/protocol/names.js';
import type { Act, Remove } from '../../shared/room/commands.js';
import type { Plan } from '../../shared/room/create.js';
import type { Snapshot } from '../../shared/room/log.js';
import { ANONYMOUS, ownerOfUser, seatOf, type Person } from '../../shared/room/people.js';
import { creatorOf } from '../limits/accounts.js';
import type { Throttle } from '../limits/throttle.js';
import type { Viewer } from '../rooms/announcement.js';
import {
  listLiveRooms,
  listOwnRooms,
  listRooms,
  type Query,
  type View,
} from '../rooms/directory.js';
import { readHistory, type Reading } from '../rooms/history.js';
import type { Handling } from '../rooms/job.js';
import type { Matchmaker } from '../rooms/matchmaker.js';
import { checkWaiting, Queue } from '../rooms/queue.js';
import type { Room } from '../rooms/room.js';
import type { Rooms } from '../rooms/rooms.js';
import { join, leave, type Arrival } from '../rooms/visits.js';
import type { Hooks } from './hooks.js';
import type { Metrics } from './metrics.js';
import type { Attempt } from './options.js';
import type { Purpose, User } from './parlour.js';
import { showWithUsers } from './show.js';

const PURPOSES = { player: 'sit', spectator: 'watch', returning: undefined } as const;

/** What all callers share. */
export interface Core {
  rooms: Rooms;
  matchmaker: Matchmaker;
  hooks: Hooks;
  throttle: Throttle | null;
  metrics: Metrics;
}

/**
 * All that a client can do with rooms, over a socket or HTTP. Each way in asks the host's `allow`
 * first. Giving up a seat or a rematch needs no permission.
 */
export class Caller implements Person {
  readonly owner: string | null;
  readonly guest: string | null;
  /** The name that the host has given them, which wins over any that they ask for. */
  readonly name: string | undefined;
  /** Whether `allow` has been asked anything for them. */
  hasAsked = false;
  /** Keeps actions in their order, however long `allow` takes over each. */
  #actions: Queue | undefined;

  constructor(
    private readonly core: Core,
    readonly address: string,
    token: string | null,
    readonly user: User | null,
  ) {
    this.owner = user ? ownerOfUser(user.id) : token;
    this.guest = user && token;
    this.name = user?.name ? fitName(user.name) : undefined;
  }

  /** Throws unless the host allows it. */
  async ask(attempt: Omit<Attempt, 'user'>): Promise<void> {
    this.hasAsked = true;
    await this.core.hooks.allow({ user: this.user, ...attempt });
  }

  async create(request: CreateRequest, collection: string | null = null): Promise<Snapshot> {
    const { rooms, throttle } = this.core;
    const plan = rooms.plan(request, this);
    await throttle?.take('newRooms', this.address);
    await this.ask({ to: 'create', ...wishOf(plan) });
    return rooms.create({ ...plan, collection, creator: creatorOf(this.address) });
  }

  /** It may make a room or sit down in one, and asks for both so that chance does not decide. */
  async match(request: MatchRequest, arrival: Arrival): Promise<void> {
    const { rooms, throttle, matchmaker } = this.core;
    await throttle?.take('newRooms', this.address);
    const plan = rooms.plan(request);
    await this.ask({ to: 'sit', ...wishOf(plan) });
    await this.ask({ to: 'create', ...wishOf(plan) });
    await matchmaker.match({ ...plan, creator: creatorOf(this.address) }, this.#named(arrival));
  }

  async join(roomId: string, arrival: Arrival): Promise<void> {
    await join(await this.#enter(roomId, PURPOSES[arrival.as]), this.#named(arrival));
  }

  async leave(roomId: string, viewer: Viewer, keepSeat: boolean): Promise<void> {
    await leave(await this.core.rooms.get(roomId), viewer, keepSeat);
  }

  async remove(roomId: string, which: Pick<Remove, 'seat' | 'after'>): Promise<void> {
    await this.core.rooms.submit(roomId, { type: 'remove', ...which, ...this.#person });
  }

  async act(
    roomId: string,
    { id, action, after, follows }: Omit<Act, 'type' | 'by'>,
    handling: Handling = {},
  ): Promise<number> {
    const { rooms, hooks, metrics } = this.core;
    const room = await (hooks.restricts ? this.#enterToAct(roomId, handling) : rooms.get(roomId));
    const seq = await room.submit({ type: 'act', by: this, id, action, after, follows }, handling);
    metrics.acted();
    return seq;
  }

  async rematch(roomId: string): Promise<void> {
    const { rooms, throttle } = this.core;
    const { game, header, document } = (await this.#enter(roomId)).snapshot;
    if (!document.next) {
      await throttle?.take('newRooms', this.address);
      await this.ask({ to: 'create', ...wishOf({ game, options: header.options }) });
      // Whoever asks, the new room is charged to the creator of this one.
      await rooms.services.accounts?.checkCredit(header.creator);
    }
    await rooms.submit(roomId, { type: 'rematch', ...this.#person });
  }

  async declineRematch(roomId: string): Promise<void> {
    await this.core.rooms.submit(roomId, { type: 'decline-rematch', ...this.#person });
  }

  async read(roomId: string, seq?: number): Promise<Snapshot> {
    await this.#askAbout(roomId);
    return this.core.rooms.read(roomId, seq);
  }

  /** A page of the past as JSON, as a spectator or as the caller's seat saw it. */
  async history(
    roomId: string,
    stretch: Omit<Reading, keyof Person>,
    as: 'spectator' | 'seat',
  ): Promise<string> {
    await this.#askAbout(roomId);
    const reader = as === 'seat' ? this.#person : ANONYMOUS;
    return readHistory(this.core.rooms, roomId, { ...stretch, ...reader });
  }

  async list<Shown>(query: Omit<Query, 'unlisted'>, view: View<Shown>): Promise<RoomPage<Shown>> {
    await this.ask({ to: 'list', game: query.game });
    return listRooms(this.core.rooms, query, view);
  }

  async listLive(query: Query): Promise<RoomPage> {
    await this.ask({ to: 'list', game: query.game });
    return listLiveRooms(this.core.rooms, query);
  }

  async listOwn(query: {
    cursor?: number | null;
    all?: boolean;
  }): Promise<RoomPage<OwnRoom<number | null>>> {
    await this.ask({ to: 'list', own: true });
    return listOwnRooms(this.core.rooms, this, query);
  }

  get #person(): Person {
    return { owner: this.owner, guest: this.guest };
  }

  #named(arrival: Arrival): Arrival {
    return { ...arrival, name: this.name ?? (arrival.as === 'player' ? arrival.name : undefined) };
  }

  /** By default, whoever has a seat in the room comes to sit, and anyone else to watch. */
  async #askAbout(roomId: string, purpose?: Purpose): Promise<void> {
    const { rooms, hooks } = this.core;
    if (!hooks.restricts) return;
    const snapshot = await rooms.read(roomId);
    const { room, users } = showWithUsers(snapshot);
    const to = purpose ?? (seatOf(snapshot.document, this) === null ? 'watch' : 'sit');
    await this.ask({ to, game: room.game, options: room.options, room, users });
  }

  async #enter(roomId: string, purpose?: Purpose): Promise<Room> {
    await this.#askAbout(roomId, purpose);
    return this.core.rooms.get(roomId);
  }

  /** A connection that was let into its seat is not asked about each move. */
  #enterToAct(roomId: string, { sender }: Handling): Promise<Room> {
    const { rooms } = this.core;
    this.#actions ??= new Queue();
    checkWaiting(this.#actions.length, rooms.services.limits.queuedPerSeat);
    return this.#actions.run(async () => {
      const room = await rooms.get(roomId);
      const seated = sender && typeof room.audience.seatOf(sender) === 'number';
      return seated ? room : this.#enter(roomId, 'sit');
    });
  }
}

function wishOf({
  game,
  options: json,
}: Pick<Plan, 'game' | 'options'>): Pick<Attempt, 'game' | 'options'> {
  const options: unknown = JSON.parse(json);
  return { game: game.id, options };
}
