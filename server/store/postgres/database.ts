import type pg from 'pg';
import type { Database, Parameter } from '../database.js';
import type { Change } from '../records.js';
import { inLockOrder, writeInOrder } from './write.js';

const STALL = { afterMs: 2000, restMs: 250 };

/** Apart, so that a crowd of readers or a large delete never holds up the moves. */
export interface Pools {
  reads: pg.Pool;
  writes: pg.Pool;
  chores: pg.Pool;
}

export class PostgresDatabase implements Database {
  readonly inList = '= ANY (ARRAY(SELECT json_array_elements_text(?)))';
  readonly skipLocked = 'FOR UPDATE SKIP LOCKED';
  readonly #statements = new Map<string, pg.QueryConfig>();
  #stall: { error: unknown; until: number } | null = null;

  constructor(
    private readonly pools: Pools,
    readonly identity: string,
  ) {}

  async query(sql: string, parameters: Parameter[]): Promise<unknown[]> {
    const pool = sql.startsWith('DELETE') ? this.pools.chores : this.pools.reads;
    const query = { ...this.#prepared(sql), values: parameters.map(withoutNul) };
    const { rows } = await this.#unlessStalled(() => pool.query<object>(query));
    return rows;
  }

  async write(changes: Change[]): Promise<boolean[]> {
    const ordered = inLockOrder(changes);
    const results = await this.#unlessStalled(() => writeInOrder(this.pools.writes, ordered));
    const stored = new Set(ordered.filter((_, index) => results[index]));
    return changes.map((change) => stored.has(change));
  }

  /** Stores all that `work` writes or none of it. It holds locks meanwhile, so no server uses it. */
  async transaction(work: (write: Database['write']) => Promise<void>): Promise<void> {
    const client = await this.pools.chores.connect();
    try {
      await client.query('BEGIN');
      await work((changes) => writeInOrder(client, changes));
      await client.query('COMMIT');
      client.release();
    } catch (error) {
      // Closing the connection rolls back, and does not wait for one that has stalled.
      client.release(true);
      throw error;
    }
  }

  async close(): Promise<void> {
    const { reads, writes, chores } = this.pools;
    await Promise.all([reads.end(), writes.end(), chores.end()]);
  }

  /** The requests that queued up behind a timeout share it, rather than each sit through its own. */
  async #unlessStalled<Result>(ask: () => Promise<Result>): Promise<Result> {
    const askedAt = performance.now();
    if (this.#stall && askedAt < this.#stall.until) throw this.#stall.error;
    try {
      return await ask();
    } catch (error) {
      const now = performance.now();
      if (now - askedAt > STALL.afterMs) this.#stall = { error, until: now + STALL.restMs };
      throw error;
    }
  }

  #prepared(sql: string): pg.QueryConfig {
    let statement = this.#statements.get(sql);
    if (!statement) {
      let count = 0;
      const text = sql.replaceAll('?', () => `$${++count}`);
      this.#statements.set(sql, (statement = { name: `query ${this.#statements.size}`, text }));
    }
    return statement;
  }
}

/** No stored text holds a NUL. PostgreSQL would fail on one, where a search should find nothing. */
function withoutNul(parameter: Parameter): Parameter {
  return typeof parameter === 'string' ? parameter.replaceAll('\0', '\uFFFD') : parameter;
}
