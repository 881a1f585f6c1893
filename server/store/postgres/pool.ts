import pg from 'pg';

const READERS = 8;
const CONNECT_MS = 3000;
const KEEP_ALIVE_MS = 10_000;
const REQUEST_MS = 3000;
const CHORE_MS = 120_000;
/** To PostgreSQL and to the driver alike. */
const NO_TIMEOUT = 0;
/** Past PostgreSQL's own timeout, silence means that the connection has stalled. */
const SILENCE_MS = 1000;

/**
 * Every query here is a short walk along an index. Its plan may be made while the tables are
 * empty, and has to stay good as they grow, so the planner is given no other choice.
 */
const SESSION = `
  SET default_transaction_isolation = 'read committed';
  SET enable_seqscan = off;
  SET enable_bitmapscan = off;
  SET enable_hashjoin = off;
  SET enable_mergejoin = off;
  SET max_parallel_workers_per_gather = 0;
  SET jit = off;
  SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off';`;

/**
 * A commit that waits for a synchronous standby outlasts every timeout, and its connection too.
 * Cancelling it would show rows that the standby lacks, so instead no further writer joins it.
 */
const WRITER = `
  SET client_min_messages = warning;
  DO $$ BEGIN
    IF EXISTS (
      SELECT FROM pg_stat_activity
      WHERE wait_event = 'SyncRep' AND datname = current_database()
        AND query_start < now() - interval '${REQUEST_MS} ms'
    ) THEN
      PERFORM pg_sleep(0.1); -- Spaces the attempts out.
      RAISE 'an earlier commit is still waiting for a synchronous standby';
    END IF;
  END $$;`;

/** Every bigint here is a count or a time, which a number holds. The driver would give text. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** Apart, so that a crowd of readers or a large delete never holds up the moves. */
export interface Pools {
  reads: pg.Pool;
  writes: pg.Pool;
  chores: pg.Pool;
}

export function createPools(url: string): Pools {
  return {
    reads: createPool(url, READERS, REQUEST_MS, SESSION),
    writes: createPool(url, 1, REQUEST_MS, SESSION + WRITER),
    chores: createPool(url, 1, CHORE_MS, SESSION + WRITER),
  };
}

/** A migration takes as long as its tables are large, and so does waiting for another server's. */
export function createMigrationPool(url: string): pg.Pool {
  return createPool(url, 1, NO_TIMEOUT, SESSION);
}

/** Connects on demand. A connection that fails or stalls is replaced by the next query. */
function createPool(url: string, connections: number, timeoutMs: number, setUp: string): pg.Pool {
  const timeouts = `
    SET statement_timeout = ${timeoutMs};
    SET idle_in_transaction_session_timeout = ${timeoutMs};`;
  const pool = new pg.Pool({
    connectionString: url,
    types,
    fallback_application_name: 'parlour',
    max: connections,
    idleTimeoutMillis: 60_000,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: timeoutMs === NO_TIMEOUT ? NO_TIMEOUT : timeoutMs + SILENCE_MS,
    // With no timeout, only this finds out that the other machine has gone.
    keepAlive: true,
    keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
    verify: (client, done) => void client.query(timeouts + setUp).then(() => done(), done),
  });
  return pool.on('error', ignore).on('connect', watch);
}

function watch(client: pg.PoolClient): void {
  client.on('error', ignore).on('notice', ({ routine, message }) => {
    // Someone cancelled the wait for the standby, which PostgreSQL reports as a success.
    if (routine === 'SyncRepWaitForLSN') client.emit('error', new Error(message));
  });
}

function ignore(): void {
  // The query that was under way has been told, and an idle connection is no loss.
}
