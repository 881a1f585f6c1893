import { createHash } from 'node:crypto';
import type pg from 'pg';
import type { Database, Parameter } from '../database.js';
import type { Change } from '../records.js';
import type { Pools } from './pool.js';
import { inLockOrder, writeInOrder } from './write.js';

const STALL = { afterMs: 2000, restMs: 250 };

/** Locking a row is a write that changes nothing, and a standby takes writes in their order. */
const EMPTY_WRITE = 'SELECT FROM health FOR KEY SHARE';

export class PostgresDatabase implements Database {
  readonly inList = '= ANY (ARRAY(SELECT json_array_elements_text(?)))';
  readonly skipLocked = 'FOR UPDATE SKIP LOCKED';
  readonly #statements = new Map<string, pg.QueryConfig>();
  #stall: { error: unknown; until: number } | null = null;
  #lastEmptyWrite: Promise<unknown> = Promise.resolve();
  #nextEmptyWrite: Promise<void> | null = null;

  constructor(
    private readonly pools: Pools,
    readonly schema: number,
    readonly identity: string,
  ) {}

  async query(sql: string, parameters: Parameter[]): Promise<unknown[]> {
    const query = { ...this.#prepared(sql), values: parameters.map(withoutNul) };
    const { rows } = await this.#unlessStalled(() => this.#poolFor(sql).query<object>(query));
    return rows;
  }

  async write(changes: Change[]): Promise<boolean[]> {
    const ordered = inLockOrder(changes);
    const results = await this.#unlessStalled(() => writeInOrder(this.pools.writes, ordered));
    const stored = new Set(ordered.filter((_, index) => results[index]));
    return changes.map((change) => stored.has(change));
  }

  /**
   * A commit shows before a synchronous standby has it if its wait is cancelled, or PostgreSQL
   * restarts. Callers share one write, so a crowd of them costs the players little.
   */
  secureReads(): Promise<void> {
    this.#nextEmptyWrite ??= this.#lastEmptyWrite.then(async () => {
      this.#nextEmptyWrite = null;
      await this.#unlessStalled(() => this.pools.writes.query(EMPTY_WRITE));
    });
    this.#lastEmptyWrite = Promise.allSettled([this.#nextEmptyWrite]);
    return this.#nextEmptyWrite;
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

  #poolFor(sql: string): pg.Pool {
    if (sql.startsWith('DELETE')) return this.pools.chores;
    return sql.startsWith('UPDATE') ? this.pools.writes : this.pools.reads;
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
      // Behind a pooler that mixes sessions, a name must not stand for another server's statement.
      const name = createHash('sha256').update(text).digest('base64url');
      this.#statements.set(sql, (statement = { name, text }));
    }
    return statement;
  }
}

/** No stored text holds a NUL. PostgreSQL would fail on one, where a search should find nothing. */
function withoutNul(parameter: Parameter): Parameter {
  return typeof parameter === 'string' ? parameter.replaceAll('\0', '\uFFFD') : parameter;
}
