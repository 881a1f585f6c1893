import { ParlourError } from '../../shared/protocol/errors.js';
import type {
  CreateRequest,
  MatchRequest,
  OwnRoom,
  RoomPage,
} from '../../shared/protocol/index.js';
import { fitName } from '../../shared/protocol/names.js';
import type { Act, SeatBot, SeatChoice } from '../../shared/room/commands.js';
import type { Plan } from '../../shared/room/create.js';
import type { Snapshot } from '../../shared/room/log.js';
import { ANONYMOUS, isHost, ownerOfUser, seatOf, type Person } from '../../shared/room/people.js';
import { takesNoNewSeat } from '../../shared/room/seating.js';
import { signalOf } from '../../shared/room/signal.js';
import { withoutCode } from '../../shared/room/views.js';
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
import type { Handling } from '../rooms/jobs.js';
import type { Matchmaker } from '../rooms/matchmaker.js';
import { Queues } from '../rooms/queues.js';
import type { Room } from '../rooms/room.js';
import type { Rooms } from '../rooms/rooms.js';
import { join, leave, type Arrival } from '../rooms/visits.js';
import type { Hooks } from './hooks.js';
import type { Attempt } from './options.js';
import type { Purpose, User } from './parlour.js';
import { showWithUsers } from './show.js';

/** What all callers share. */
export interface Core {
  rooms: Rooms;
  matchmaker: Matchmaker;
  hooks: Hooks;
  throttle: Throttle | null;
}

/**
 * All that a client can do with rooms, over a socket or HTTP. Each way in asks the site's `allow`
 * first. Giving up one's own seat or a rematch needs no permission.
 */
export class Caller implements Person {
  readonly owner: string | null;
  readonly guest: string | null;
  /** The name that the site has given them, which wins over any that they ask for. */
  readonly name: string | undefined;
  /** Keeps each room's actions in their order, however long `allow` takes over each. */
  #actions: Queues | undefined;

  constructor(
    private readonly core: Core,
    readonly address: string,
    /** The hash of the client's token, whether or not it is logged in. */
    readonly token: string | null,
    readonly user: User | null,
  ) {
    this.owner = user ? ownerOfUser(user.id) : token;
    this.guest = user && token;
    this.name = user?.name ? fitName(user.name) : undefined;
  }

  /** Throws unless the site allows it. */
  async ask(attempt: Omit<Attempt, 'user'>): Promise<void> {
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
    const charged = { ...plan, creator: creatorOf(this.address) };
    await matchmaker.match(charged, this.#named(arrival), (id) => this.#askAbout(id, () => 'sit'));
  }

  async join(roomId: string, arrival: Arrival): Promise<void> {
    const { viewer, as, had } = arrival;
    const to = await this.#askAbout(roomId, (room) => {
      if (as === 'spectator') return 'watch';
      const wantsSeat = as === 'player' && !takesNoNewSeat(room.document, { ...this.#person, had });
      return wantsSeat ? 'sit' : this.#standingIn(room);
    });
    const room = await this.core.rooms.get(roomId);
    // While the site was being asked, a seat may have become free, or been given up.
    const onlyWatches = to === 'watch' && as === 'player';
    await join(room, this.#named(onlyWatches ? { ...arrival, as: 'returning' } : arrival));
    const unseated = room.audience.seatOf(viewer) === null && !room.snapshot.header.open;
    if (to === 'sit' && unseated) viewer.lostSeat?.(roomId);
  }

  /** For a viewer who was let in to play, and has no seat any more. */
  async stayToWatch(roomId: string): Promise<void> {
    await this.#askAbout(roomId, () => 'watch');
  }

  async leave(roomId: string, viewer: Viewer, keepSeat: boolean): Promise<void> {
    await leave(await this.core.rooms.get(roomId), viewer, keepSeat);
  }

  async remove(roomId: string, which: SeatChoice): Promise<void> {
    const { rooms, hooks } = this.core;
    if (hooks.restricts) {
      const { document } = await rooms.read(roomId);
      const anothers = seatOf(document, this) !== which.seat;
      if (anothers && isHost(document, this)) await this.#askAbout(roomId);
    }
    await rooms.submit(roomId, { type: 'remove', ...which, ...this.#person });
  }

  async start(roomId: string): Promise<void> {
    const { rooms } = this.core;
    await this.#askAbout(roomId);
    const { header, document } = (await rooms.get(roomId)).snapshot;
    if (document.gathering) await rooms.services.accounts?.checkCredit(header.creator);
    await rooms.submit(roomId, { type: 'start', ...this.#person });
  }

  async seatBot(roomId: string, which: Omit<SeatBot, 'type' | keyof Person>): Promise<void> {
    const { rooms } = this.core;
    await this.#askAbout(roomId);
    const { game, document } = await rooms.read(roomId);
    // Anyone else is told that they are not the host. That holds even if they become it meanwhile.
    const sender = isHost(document, this) ? this.#person : ANONYMOUS;
    if (sender !== ANONYMOUS) rooms.checkHasBot(game);
    await rooms.submit(roomId, { type: 'bot', ...which, ...sender });
  }

  /** It needs a connection that was let into the room, which is then not asked about each signal. */
  async signal(roomId: string, sender: Viewer, data: unknown): Promise<void> {
    const { rooms, hooks, throttle } = this.core;
    const room = rooms.atHand(roomId);
    const seat = room?.audience.seatOf(sender);
    if (!room || seat === undefined) {
      throw new ParlourError('FORBIDDEN', 'Join the room before you send a signal.');
    }
    const { game, header } = room.snapshot;
    const signal = signalOf(room.snapshot, this, seat, data);
    // In an open room, the players are whoever may sit. A read of the log would hold up their moves.
    if (hooks.restricts && header.open && game.signals?.from !== 'anyone') {
      await this.#askAt(room.snapshot, 'sit');
    }
    const senders = `${roomId} ${seat === null && !signal.host ? 'spectators' : 'players'}`;
    throttle?.takeDeliveries(senders, this.address, room.audience.roster.headcount);
    const json = JSON.stringify(signal);
    room.audience.signal(json, sender);
    rooms.services.peers.signal(roomId, json);
  }

  /** The id of the room that a code leads to, for someone who may watch or sit there. */
  async find(code: string): Promise<string> {
    const { rooms, throttle } = this.core;
    // Counted first, or a burst of guesses would all be under way before any was found wrong.
    await throttle?.take('wrongCodes', this.address);
    const roomId = await rooms.findCode(code);
    await throttle?.giveBack('wrongCodes', this.address);
    await this.#askAbout(roomId, () => 'watch').catch(() => this.#askAbout(roomId, () => 'sit'));
    return roomId;
  }

  /** Not async, since every move would pay for that. */
  act(
    roomId: string,
    { id, action, after, follows }: Omit<Act, 'type' | 'by'>,
    handling: Handling = {},
  ): Promise<number> {
    const { rooms, hooks } = this.core;
    const command: Act = { type: 'act', by: handling.sender ?? this, id, action, after, follows };
    const atHand = hooks.restricts ? undefined : rooms.atHand(roomId);
    if (atHand) return atHand.submit(command, handling);
    const entering = hooks.restricts ? this.#enterToAct(roomId, handling) : rooms.get(roomId);
    return entering.then((room) => room.submit(command, handling));
  }

  async rematch(roomId: string): Promise<void> {
    const { rooms, throttle } = this.core;
    await this.#askAbout(roomId);
    const { game, header, document } = (await rooms.get(roomId)).snapshot;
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
    return listRooms(this.core.rooms, query, (room) => view(withoutCode(room)));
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

  #standingIn({ document }: Snapshot): Purpose {
    return seatOf(document, this) === null ? 'watch' : 'sit';
  }

  /** Gives what was asked, if the site restricts anything. */
  async #askAbout(
    roomId: string,
    purposeIn = (room: Snapshot): Purpose => this.#standingIn(room),
  ): Promise<Purpose | undefined> {
    const { rooms, hooks } = this.core;
    if (!hooks.restricts) return undefined;
    const snapshot = await rooms.read(roomId);
    const to = purposeIn(snapshot);
    await this.#askAt(snapshot, to);
    return to;
  }

  async #askAt(snapshot: Snapshot, to: Purpose): Promise<void> {
    const { room, users } = showWithUsers(snapshot);
    await this.ask({ to, game: room.game, options: room.options, room, users });
  }

  /** A connection that was let into its seat is not asked about each move. */
  #enterToAct(roomId: string, { sender }: Handling): Promise<Room> {
    const { rooms } = this.core;
    this.#actions ??= new Queues(rooms.services.limits.queuedPerSeat);
    return this.#actions.run(roomId, async () => {
      const seat = sender && rooms.loaded.get(roomId)?.audience.seatOf(sender);
      if (typeof seat !== 'number') await this.#askAbout(roomId, () => 'sit');
      return rooms.get(roomId);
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
