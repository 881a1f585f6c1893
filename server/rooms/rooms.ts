import type { Game } from '../../shared/game/game.js';
import { readCode } from '../../shared/protocol/codes.js';
import { ParlourError } from '../../shared/protocol/errors.js';
import type { CreateRequest } from '../../shared/protocol/index.js';
import { quoted } from '../../shared/protocol/text.js';
import type { Command, Decision } from '../../shared/room/commands.js';
import { createRoom, planRoom, type Plan } from '../../shared/room/create.js';
import { restore, type Snapshot } from '../../shared/room/log.js';
import type { Person } from '../../shared/room/people.js';
import { viewRoom } from '../../shared/room/views.js';
import { creationOf, type LoadedRoom, type StoredRoom } from '../store/records.js';
import type { Origin } from './follower.js';
import { JsonWarnings } from './json-warnings.js';
import { Reports } from './reports.js';
import { Room, type Keeper } from './room.js';
import type { Services } from './services.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
/** A code leads to its room for this long after the room's last entry. */
const CODE_LIFE_MS = 24 * 3_600_000;

/** The rooms that are in this server's memory. */
export class Rooms implements Keeper {
  readonly jsonWarnings: JsonWarnings;
  readonly reports?: Reports;
  readonly #loaded = new Map<string, Room>();
  readonly #loading = new Map<string, Promise<Room>>();
  #closed = false;

  constructor(readonly services: Services) {
    this.jsonWarnings = new JsonWarnings(services.log);
    this.reports = services.report && new Reports(services, (id) => this.read(id), services.report);
  }

  get loaded(): ReadonlyMap<string, Room> {
    return this.#loaded;
  }

  async get(id: string): Promise<Room> {
    return this.atHand(id) ?? this.#use(await this.#load(id));
  }

  /** The room, if it is in memory. */
  atHand(id: string): Room | undefined {
    this.#checkOpen();
    const room = this.#loaded.get(id);
    return room && this.#use(room);
  }

  async submit(id: string, command: Command): Promise<number> {
    return (await this.get(id)).submit(command);
  }

  /** A room as it is now, or as it was at a `seq`. */
  async read(id: string, seq?: number): Promise<Snapshot> {
    if (seq === undefined) return (await this.get(id)).read();
    // Right after an action, this spares a query that could fail although the action is stored.
    const known = this.#loaded.get(id)?.snapshot;
    return known?.head.seq === seq ? known : this.#restore(await this.#find(id, seq));
  }

  /** A room that a search has found. If its head is a patch, the state has to come from elsewhere. */
  async open(found: StoredRoom): Promise<Snapshot> {
    const { header, head } = found;
    if (head.wholeSeq === null) return this.#restore({ ...found, earlier: [] });
    const known = this.#loaded.get(header.id)?.snapshot;
    const fits = known && known.head.seq >= head.seq && known.head.status === head.status;
    return fits ? known : this.#restore(await this.#find(header.id, head.seq));
  }

  plan({ game: id, ...request }: CreateRequest, maker?: Person): Plan {
    const game = this.#offered(id);
    if (Object.keys(request.bots ?? {}).length > 0) this.checkHasBot(game);
    return planRoom(game, request, maker);
  }

  checkHasBot({ id }: Game): void {
    if (this.services.bots.plays(id)) return;
    throw new ParlourError('BAD_REQUEST', `The computer does not play ${id}.`);
  }

  /** The id of the room that a code leads to. */
  async findCode(typed: string): Promise<string> {
    const { store, time } = this.services;
    const code = readCode(typed);
    const found = await store.withCode(code);
    if (found && time.now() - found.head.at < CODE_LIFE_MS) return found.header.id;
    const message = `No room has the code ${code}. It may be mistyped, or have expired.`;
    throw new ParlourError('NOT_FOUND', message);
  }

  /** A plan with a key that another room has gives that room. A code that is taken is drawn again. */
  async create(plan: Plan): Promise<Snapshot> {
    const { store, commits, time, chance, limits, accounts } = this.services;
    const maxLogBytes = limits.bytesPerLog;
    for (;;) {
      this.#checkOpen();
      const existing = await store.withKeyOf(plan);
      if (existing) return this.open(existing);
      await accounts?.checkCredit(plan.creator);
      const created = createRoom(plan, {
        now: time.now(),
        chance,
        maxLogBytes,
        attendance: { isHere: () => false, goneSince: () => null },
      });
      // A room whose view throws could never be shown, so it is not stored.
      if (plan.game.view) viewRoom(created.room, null);
      const create = creationOf(created, maxLogBytes, this.reports !== undefined);
      if (await commits.write([{ create }])) {
        accounts?.charge(created.room);
        this.adopt(created);
        return created.room;
      }
    }
  }

  adopt(created: Decision): void {
    this.jsonWarnings.check(created);
    const { id, snapshot } = this.#keep(created);
    if (snapshot.head.status === 'finished') this.reports?.start(id);
  }

  /** Takes a room out of memory. Any viewers join again, and so learn if it is gone. */
  forget(room: Room): void {
    if (this.#loaded.get(room.id) !== room) return;
    this.#loaded.delete(room.id);
    room.audience.dropAll();
    room.close();
  }

  /** Refuses new work, and finishes what was begun. */
  async close(): Promise<void> {
    // First, since the site's hook may still use rooms.
    await this.reports?.close();
    this.#closed = true;
    await Promise.allSettled(this.#loading.values());
    await Promise.all([...this.#loaded.values()].map((room) => room.drain()));
    for (const room of this.#loaded.values()) room.close();
  }

  #restore({ header, head, earlier }: LoadedRoom): Snapshot {
    const game = this.services.games.get(header.game);
    if (game) return restore({ game, header }, head, earlier);
    throw new ParlourError('NOT_FOUND', 'This server no longer offers this room’s game.');
  }

  #offered(id: string): Game {
    const game = this.services.games.get(id);
    if (game) return game;
    const offered = [...this.services.games.keys()].join(', ');
    throw new ParlourError(
      'BAD_REQUEST',
      `There is no game ${quoted(id)}. This server has ${offered}.`,
    );
  }

  async #find(id: string, seq?: number): Promise<LoadedRoom> {
    const stored = UUID.test(id) ? await this.services.store.load(id, seq) : undefined;
    if (stored) return stored;
    const when = seq === undefined ? '' : ` with an entry ${seq}`;
    throw new ParlourError('NOT_FOUND', `There is no room ${quoted(id)}${when}.`);
  }

  #load(id: string): Promise<Room> {
    let loading = this.#loading.get(id);
    if (!loading) {
      loading = this.#find(id)
        .then((stored) => this.#keep({ room: this.#restore(stored), summary: stored.summary }))
        .finally(() => this.#loading.delete(id));
      this.#loading.set(id, loading);
    }
    return loading;
  }

  #keep(from: Origin): Room {
    let room = this.#loaded.get(from.room.header.id);
    if (!room) {
      room = new Room(from, this.services, this);
      this.#loaded.set(room.id, room);
      if (this.#closed) room.close();
    }
    return room;
  }

  #use(room: Room): Room {
    room.usedAt = this.services.time.now();
    return room;
  }

  #checkOpen(): void {
    if (this.#closed) throw new ParlourError('UNAVAILABLE', 'The server is restarting. Try again.');
  }
}
