import pg from 'pg';

const CONNECT_MS = 3000;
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

/** Connects on demand. A connection that fails or stalls is replaced by the next query. */
export function createPool(url: string, connections: number, timeoutMs: number): pg.Pool {
  const timeouts = `
    SET statement_timeout = ${timeoutMs};
    SET idle_in_transaction_session_timeout = ${timeoutMs};`;
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'parlour',
    max: connections,
    idleTimeoutMillis: 60_000,
    connectionTimeoutMillis: CONNECT_MS,
    query_timeout: timeoutMs + SILENCE_MS,
    verify: (client, done) => void client.query(SESSION + timeouts).then(() => done(), done),
  });
  return pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
}

function ignore(): void {
  // The query that was under way has been told, and an idle connection is no loss.
}
