import type { Database, Parameter } from '../database.js';
import type { Change, Entry, Seats, StoredRoom, Summary } from '../records.js';
import { whenFree } from './busy.js';
import { transaction, type Connection, type Statement } from './driver.js';

const SERIAL = '(SELECT serial FROM rooms WHERE id = ?)';
const INSERT_ENTRY = `INSERT OR IGNORE INTO entries VALUES (${SERIAL}, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const INSERT_ROOM =
  'INSERT OR IGNORE INTO rooms VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
const UPDATE_ROOM =
  'UPDATE rooms SET status = ?, seats = ?, next = ?, due_at = ?, active_at = ? WHERE id = ?';
const DELETE_OWNERS = `DELETE FROM owners WHERE room = ${SERIAL}`;
const INSERT_OWNER = `INSERT INTO owners VALUES (${SERIAL}, ?)`;

export class SqliteDatabase implements Database {
  readonly inList = 'IN (SELECT value FROM json_each(?))';
  readonly #statements = new Map<string, Statement>();

  constructor(
    private readonly connection: Connection,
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

  #apply({ append, create }: Change): boolean {
    if (append) {
      const { entry, summary } = append;
      if (!this.#insertEntry(entry)) return false;
      if (summary) this.#prepared(UPDATE_ROOM).run(...summaryColumns(summary), entry.roomId);
    }
    return create ? this.#insertRoom(create) : true;
  }

  #insertRoom({ header, summary, head }: StoredRoom): boolean {
    const { changes } = this.#prepared(INSERT_ROOM).run(
      header.id,
      header.game,
      header.options,
      Number(header.listed),
      Number(header.open),
      header.collection,
      header.seekKey,
      header.createdAt,
      ...summaryColumns(summary),
    );
    return changes > 0 && this.#insertEntry(head);
  }

  #insertEntry(entry: Entry): boolean {
    const { changes } = this.#prepared(INSERT_ENTRY).run(
      entry.roomId,
      entry.seq,
      entry.at,
      entry.status,
      entry.version,
      entry.state,
      entry.events,
      entry.actor,
      entry.actionId,
      entry.action,
      entry.seats && JSON.stringify(entry.seats),
      entry.next,
    );
    if (changes > 0 && entry.seats) this.#setOwners(entry.roomId, entry.seats);
    return changes > 0;
  }

  #setOwners(roomId: string, seats: Seats): void {
    this.#prepared(DELETE_OWNERS).run(roomId);
    for (const seat of seats) {
      if (seat?.owner) this.#prepared(INSERT_OWNER).run(roomId, seat.owner);
    }
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.connection.prepare(sql)));
    return statement;
  }
}

function summaryColumns({ status, seats, next, dueAt, activeAt }: Summary): Parameter[] {
  return [status, JSON.stringify(seats), next, dueAt, activeAt];
}
