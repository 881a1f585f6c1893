import { ParlourError } from '../../shared/protocol/errors.js';
import type { Game } from '../../shared/game/game.js';
import { quoted } from '../../shared/protocol/text.js';
import type { FoundRoom } from '../store/rows.js';
import { foundRoom, type Plan } from './founding.js';
import { JsonWarnings } from './json-warnings.js';
import { Room, type Keeper } from './room.js';
import type { Services } from './services.js';
import { openTable, type Table } from './table.js';
import { viewRoom } from './views.js';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** The rooms that are in this server's memory. */
export class Rooms implements Keeper {
  readonly jsonWarnings: JsonWarnings;
  readonly #loaded = new Map<string, Room>();
  readonly #loading = new Map<string, Promise<Room>>();
  #closed = false;

  constructor(readonly services: Services) {
    this.jsonWarnings = new JsonWarnings(services.log);
  }

  get loaded(): ReadonlyMap<string, Room> {
    return this.#loaded;
  }

  /** The room as this server knows it. To read it, `refresh` it first. */
  async get(id: string): Promise<Room> {
    this.#checkOpen();
    const room = this.#loaded.get(id) ?? (await this.#load(id));
    room.usedAt = this.services.time.now();
    return room;
  }

  /** Reads a room from the store, without bringing it into memory. */
  async find(id: string): Promise<{ game: Game; stored: FoundRoom }> {
    const stored = UUID.test(id) ? await this.services.store.load(id) : undefined;
    if (!stored) throw new ParlourError('NOT_FOUND', `There is no room ${quoted(id)}.`);
    const game = this.services.games.get(stored.header.game);
    if (!game)
      throw new ParlourError('NOT_FOUND', 'This server no longer offers this room’s game.');
    return { game, stored };
  }

  /** Rejects with `ROOM_FULL` if another room is already seeking under the plan's key. */
  async create(plan: Plan): Promise<Table> {
    this.#checkOpen();
    const table = foundRoom(plan, this.services.time.now(), this.jsonWarnings);
    // A room whose view throws could never be shown, so it is not stored.
    if (table.game.view) viewRoom(table.game, table, null);
    if (!(await this.services.commits.write({ create: table }))) {
      throw new ParlourError('ROOM_FULL', 'Another room is already waiting for this match.');
    }
    this.adopt(table);
    return table;
  }

  adopt(table: Table): void {
    this.#keep(table, true);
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
    this.#closed = true;
    await Promise.allSettled(this.#loading.values());
    for (const room of this.#loaded.values()) room.alarm.stop();
    for (const room of this.#loaded.values()) await room.queue.drained();
    for (const room of this.#loaded.values()) room.close();
  }

  #load(id: string): Promise<Room> {
    let loading = this.#loading.get(id);
    if (!loading) {
      loading = this.find(id)
        .then(({ game, stored }) => this.#keep(openTable(game, stored), false))
        .finally(() => this.#loading.delete(id));
      this.#loading.set(id, loading);
    }
    return loading;
  }

  #keep(table: Table, writtenHere: boolean): Room {
    let room = this.#loaded.get(table.header.id);
    if (!room) {
      room = new Room(table, this.services, this);
      this.#loaded.set(room.id, room);
      if (this.#closed) room.close();
      else room.alarm.set(writtenHere);
    }
    return room;
  }

  #checkOpen(): void {
    if (this.#closed) throw new ParlourError('UNAVAILABLE', 'The server is restarting. Try again.');
  }
}
