import type { Entry } from '../../../shared/room/log.js';
import type { Database, Parameter } from '../database.js';
import { ownersAfter, type Append, type Change, type StoredRoom } from '../records.js';
import { ENTRY, HEADER, SUMMARY } from '../rows.js';
import { whenFree } from './busy.js';
import { transaction, type Connection, type Statement } from './driver.js';

const marks = (names: string[]): string => names.map(() => '?').join();

const SERIAL = '(SELECT serial FROM rooms WHERE id = ?)';
const ROOM_NAMES = [...HEADER.names, ...SUMMARY.names];
const INSERT_ROOM = `INSERT OR IGNORE INTO rooms (${ROOM_NAMES.join()}) VALUES (${marks(ROOM_NAMES)})`;
const UPDATE_ROOM = `UPDATE rooms SET (${SUMMARY.names.join()}) = (${marks(SUMMARY.names)}) WHERE id = ?`;
/** With no room to go in, an entry is ignored like one that collides. */
const insertEntry = (room: string): string =>
  `INSERT OR IGNORE INTO entries (room, ${ENTRY.names.join()}) VALUES (${room}, ${marks(ENTRY.names)})`;
const INSERT_FIRST = insertEntry(SERIAL);
const INSERT_NEXT = insertEntry(
  `(SELECT room FROM entries WHERE room = ${SERIAL} AND seq = ? AND tag = ?)`,
);
const DELETE_OWNERS = `DELETE FROM owners WHERE room = ${SERIAL}`;
const INSERT_OWNER = `INSERT INTO owners VALUES (${SERIAL}, ?)`;

export class SqliteDatabase implements Database {
  readonly inList = 'IN (SELECT value FROM json_each(?))';
  readonly #statements = new Map<string, Statement>();

  constructor(
    private readonly connection: Connection,
    readonly schema: number,
    private readonly patienceMs: number,
    private readonly release: () => void,
  ) {}

  /** Runs `work` once no other program is in its way. It may be run again. */
  use<Result>(work: (connection: Connection) => Result): Promise<Result> {
    return whenFree(() => work(this.connection), this.patienceMs);
  }

  query(sql: string, parameters: Parameter[]): Promise<unknown[]> {
    return this.use(() => this.#prepared(sql).all(...parameters));
  }

  write(changes: Change[]): Promise<boolean[]> {
    return this.use((connection) =>
      transaction(connection, () => changes.map((change) => this.#apply(change))),
    );
  }

  close(): Promise<void> {
    return this.use(this.release);
  }

  #apply({ append, summary, create }: Change): boolean {
    if (append && !this.#append(append)) return false;
    if (append && summary) this.#run(UPDATE_ROOM, ...SUMMARY.values(summary), append.roomId);
    return create ? this.#create(create) : true;
  }

  #append({ roomId, baseTag, entry }: Append): boolean {
    const stored = this.#run(INSERT_NEXT, roomId, entry.seq - 1, baseTag, ...ENTRY.values(entry));
    if (stored) this.#setOwners(roomId, entry);
    return stored;
  }

  #create({ header, summary, head }: StoredRoom): boolean {
    if (!this.#run(INSERT_ROOM, ...HEADER.values(header), ...SUMMARY.values(summary))) return false;
    this.#setOwners(header.id, head);
    return this.#run(INSERT_FIRST, header.id, ...ENTRY.values(head));
  }

  #setOwners(roomId: string, entry: Entry): void {
    const owners = ownersAfter(entry);
    if (!owners) return;
    this.#run(DELETE_OWNERS, roomId);
    for (const owner of owners) this.#run(INSERT_OWNER, roomId, owner);
  }

  /** Whether it changed anything. */
  #run(sql: string, ...parameters: Parameter[]): boolean {
    return this.#prepared(sql).run(...parameters).changes > 0;
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.connection.prepare(sql)));
    return statement;
  }
}
