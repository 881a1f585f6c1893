import type { Parameter } from '../database.js';
import { whenFree } from './busy.js';
import type { Connection, Driver, Statement } from './driver.js';
import { Appender, type Step, type WriteSql } from './appender.js';

/** Busy rooms write the same index pages again and again, and a checkpoint copies each only once. */
const SETTINGS = `
  PRAGMA busy_timeout = 0;
  PRAGMA wal_autocheckpoint = 8000;
  PRAGMA cache_size = -16000;
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON;`;

export interface Setup {
  path: string;
  /** How long to wait for another program that is in the way. */
  patienceMs: number;
  sql: WriteSql;
}

export const onlyReads = (sql: string): boolean => sql.startsWith('SELECT');

/** One connection, used on the thread that opened it. */
export class Session {
  readonly #statements = new Map<string, Statement>();
  readonly #appender: Appender;

  private constructor(
    private readonly connection: Connection,
    private readonly patienceMs: number,
    sql: WriteSql,
  ) {
    this.#appender = new Appender((text) => this.#prepared(text), sql);
  }

  static async open(Driver: Driver, { path, patienceMs, sql }: Setup): Promise<Session> {
    const session = new Session(new Driver(path), patienceMs, sql);
    try {
      await session.use((connection) => connection.exec(SETTINGS));
    } catch (error) {
      session.close();
      throw error;
    }
    return session;
  }

  /** Runs `work` once no other program is in its way. It may be run again. */
  use<Result>(work: (connection: Connection) => Result): Promise<Result> {
    return whenFree(() => work(this.connection), this.patienceMs);
  }

  query(sql: string, parameters: Parameter[]): Promise<unknown[]> {
    return this.use(() => {
      if (!onlyReads(sql)) this.#appender.forgetHeads();
      const rows = this.#prepared(sql).all(...parameters);
      // Slices of a deletion would soon fill the log, and moves would wait for all of it to be copied.
      if (sql.startsWith('DELETE')) this.#prepared('PRAGMA wal_checkpoint(PASSIVE)').all();
      return rows;
    });
  }

  /** Gives the indexes of the steps that were turned down. */
  write(steps: Step[]): Promise<number[]> {
    return this.use(() => this.#appender.write(steps));
  }

  close(): void {
    this.connection.close();
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.connection.prepare(sql)));
    return statement;
  }
}
