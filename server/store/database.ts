import type { Change } from './records.js';

export type Parameter = string | number | null;

/**
 * Only a `server` upgrades a database. A `visitor` works beside one, which may be older. A `reader`
 * is a visitor that writes nothing.
 */
export type Role = 'server' | 'visitor' | 'reader';

/** All that differs between databases. Both have the same tables, so `Store` holds the queries. */
export interface Database {
  /** The version of its tables, which only for a visitor or a reader can be an older one. */
  readonly schema: number;
  /** SQL for "is one of the strings in this parameter", which is a JSON array. */
  readonly inList: string;
  /** Ends a SELECT, so that it passes over rows that another server is writing. */
  readonly skipLocked?: string;
  /** Set if many servers can share this database: a name that no other database has. */
  readonly identity?: string;
  /** Runs one statement, with `?` for each parameter, and gives its rows. */
  query(sql: string, parameters: Parameter[]): Promise<unknown[]>;
  /**
   * Durably stores the changes, each room's in their order. A change that collides with a unique
   * key, or whose base or room is gone, gives `false` and leaves the others alone. After a rejection
   * any of them may have been stored.
   */
  write(changes: Change[]): Promise<boolean[]>;
  /**
   * Set if a row can be read before it is safe. Resolves once all that has been read is as safe as
   * the changes of a `write` that has resolved.
   */
  secureReads?(): Promise<void>;
  close(): Promise<void>;
}
