import type { Parameter } from '../database.js';
import { transaction, type Statement } from './driver.js';

/** Each takes a record's values. An entry's room comes before them, and a room's serial after. */
export interface WriteSql {
  insertRoom: string;
  insertEntry: string;
  updateRoom: string;
}

/** A JSON array, or `null` if they stay as they were. */
type Owners = string | null;

export type Creation = [room: Parameter[], owners: Owners, head: Parameter[]];

type Appending = [
  creation: Creation | null,
  roomId: string,
  baseTag: number,
  seq: number,
  tag: number,
  summary: Parameter[] | null,
  owners: Owners,
  entry: Parameter[],
];

/** A `Change` in arrays, which cross to a thread much faster than objects do. */
export type Step = Appending | [creation: Creation | null, roomId: null];

interface Head {
  serial: number;
  seq: number;
  tag: number;
}

const MAX_HEADS = 50_000;

const FIND_BASE = `SELECT room FROM entries
  WHERE room = (SELECT serial FROM rooms WHERE id = ?) AND seq = ? AND tag = ?`;
const DROP_OWNERS =
  'DELETE FROM owners WHERE room = ? AND owner NOT IN (SELECT value FROM json_each(?))';
const ADD_OWNERS = 'INSERT OR IGNORE INTO owners SELECT ?, value FROM json_each(?)';

/** Stores a batch of changes in one transaction. */
export class Appender {
  /** The last entry that this wrote to each room, which saves looking up the next one's base. */
  readonly #heads = new Map<string, Head>();
  #dataVersion: number | undefined;
  readonly #connection = { exec: (sql: string) => this.prepared(sql).run() };

  constructor(
    private readonly prepared: (sql: string) => Statement,
    private readonly sql: WriteSql,
  ) {}

  /** Gives the indexes of the steps that were turned down. */
  write(steps: Step[]): number[] {
    try {
      return transaction(this.#connection, () => {
        // This changes with each commit of another connection, such as that of `parlour delete`.
        const version = this.#number('PRAGMA data_version');
        if (version !== this.#dataVersion || this.#heads.size > MAX_HEADS) this.forgetHeads();
        this.#dataVersion = version;
        const turnedDown: number[] = [];
        steps.forEach((step, index) => this.#apply(step) || turnedDown.push(index));
        return turnedDown;
      });
    } catch (error) {
      this.forgetHeads();
      throw error;
    }
  }

  /** For when anything else may have changed a room. */
  forgetHeads(): void {
    this.#heads.clear();
  }

  #apply(step: Step): boolean {
    if (step[1] !== null && !this.#append(step)) return false;
    return step[0] === null || this.#create(step[0]);
  }

  #append([, roomId, baseTag, seq, tag, summary, owners, entry]: Appending): boolean {
    const head = this.#heads.get(roomId);
    const serial =
      head?.seq === seq - 1 && head.tag === baseTag
        ? head.serial
        : this.#number(FIND_BASE, roomId, seq - 1, baseTag);
    if (serial === undefined || !this.#addEntry(serial, owners, entry)) return false;
    if (summary) this.prepared(this.sql.updateRoom).run(...summary, serial);
    this.#heads.set(roomId, { serial, seq, tag });
    return true;
  }

  #create([room, owners, head]: Creation): boolean {
    const { changes, lastInsertRowid } = this.prepared(this.sql.insertRoom).run(...room);
    return changes > 0 && this.#addEntry(Number(lastInsertRowid), owners, head);
  }

  #addEntry(serial: number, owners: Owners, entry: Parameter[]): boolean {
    const stored = this.prepared(this.sql.insertEntry).run(serial, ...entry).changes > 0;
    if (stored && owners !== null) {
      this.prepared(DROP_OWNERS).run(serial, owners);
      this.prepared(ADD_OWNERS).run(serial, owners);
    }
    return stored;
  }

  /** The one value of a query's one row, if it has that. */
  #number(sql: string, ...parameters: Parameter[]): number | undefined {
    const [row] = this.prepared(sql).all(...parameters);
    return row ? Number(Object.values(row)[0]) : undefined;
  }
}
