import { execFile, execFileSync } from 'node:child_process';
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { afterAll, beforeAll, vi } from 'vitest';
import { daemon } from './daemon.js';
import { findProgram, lacks } from './programs.js';
import { freePort } from './server.js';

const DEBIAN = '/usr/lib/postgresql';
const debianFolders = (existsSync(DEBIAN) ? readdirSync(DEBIAN) : [])
  .sort((a, b) => Number(b) - Number(a))
  .map((version) => join(DEBIAN, version, 'bin'));
const initdb = findProgram(['initdb'], debianFolders);
export const besideInitdb = (program) => join(dirname(realpathSync(initdb)), program);

export const noPostgres = lacks(initdb, 'install PostgreSQL (apt-get install postgresql)');
export const POSTGRES_PASSWORD = 'pg-s3cret';

/** PostgreSQL refuses to run as root. */
function ordinaryUser() {
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid?.() === 0 ? { uid: id('-u'), gid: id('-g') } : {};
}

export async function sql(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/**
 * A PostgreSQL of its own on a free loopback port. Call `close` at the end. Without `fsync` it still
 * keeps every commit through its own crash, only not through the machine's.
 */
export async function startPostgres({ fsync = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'parlour-postgres-'));
  const user = ordinaryUser();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  writeFileSync(join(folder, 'password'), POSTGRES_PASSWORD, { mode: 0o644 });
  const setup = '-D data -U postgres -E UTF8 -A scram-sha-256 --pwfile=password --no-sync';
  await promisify(execFile)(initdb, setup.split(' '), options);

  const port = await freePort();
  const serve = (data, port, ready) =>
    daemon(
      besideInitdb('postgres'),
      ['-D', data, '-h', '127.0.0.1', '-p', String(port), '-k', '', `--fsync=${fsync}`],
      ready,
      options,
    );
  const server = serve('data', port, 'ready to accept connections');
  await server.start();
  const urlOf = (user, name) => `postgres://${user}:${POSTGRES_PASSWORD}@127.0.0.1:${port}/${name}`;
  const adminUrl = urlOf('postgres', 'postgres');
  await sql(adminUrl, `CREATE ROLE parlour LOGIN PASSWORD '${POSTGRES_PASSWORD}'`);

  const standbys = [];
  async function waitForStandbys(names) {
    await sql(adminUrl, `ALTER SYSTEM SET synchronous_standby_names = '${names}'`);
    await sql(adminUrl, 'SELECT pg_reload_conf()');
  }

  let databases = 0;
  const crash = () => server.stop('SIGQUIT');
  return {
    server,
    adminUrl,
    crash,
    restart: server.start,
    /** The URL of an empty database, for a user with no powers beyond owning it. */
    async createDatabase(settings = '') {
      const name = `parlour_${++databases}`;
      await sql(adminUrl, `CREATE DATABASE ${name} OWNER parlour ${settings}`);
      return urlOf('parlour', name);
    },
    /** A database as SQL that `sql` can run, so without the commands that only psql knows. */
    async dump(url) {
      const flags = ['--inserts', '--no-owner', url];
      const { stdout } = await promisify(execFile)(besideInitdb('pg_dump'), flags);
      return stdout.replace(/^(\\|--).*\n/gm, '');
    },
    /** A copy that streams from this server, whose commits wait for it until `close`. */
    async startStandby() {
      const copy = `-d ${adminUrl} -D standby --write-recovery-conf --checkpoint=fast --no-sync`;
      await promisify(execFile)(besideInitdb('pg_basebackup'), copy.split(' '), options);
      const standbyPort = await freePort();
      const standby = serve('standby', standbyPort, 'accept read-only connections');
      const onStandby = (url) => url.replace(`:${port}/`, `:${standbyPort}/`);
      standbys.push(standby);
      await standby.start();
      await waitForStandbys('*');
      const isSynchronous = `SELECT FROM pg_stat_replication WHERE sync_state = 'sync'`;
      await vi.waitUntil(async () => (await sql(adminUrl, isSynchronous)).length > 0, 30_000);
      return {
        start: standby.start,
        stop: () => standby.stop('SIGQUIT'),
        urlOf: onStandby,
        /** It has all that is committed by now, and gets nothing more. */
        async fallBehind() {
          await standby.stop('SIGINT');
          await waitForStandbys('');
        },
        /** The primary dies, and the standby is promoted with what it has. */
        async takeOver() {
          await crash();
          await standby.start();
          await sql(onStandby(adminUrl), 'SELECT pg_promote()');
        },
        async close() {
          await waitForStandbys('');
          await standby.stop('SIGQUIT');
          rmSync(join(folder, 'standby'), { recursive: true, maxRetries: 5 });
        },
      };
    },
    async close() {
      await Promise.all([crash(), ...standbys.map(({ stop }) => stop('SIGQUIT'))]);
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

/** Gives a suite one PostgreSQL. */
export function usePostgres() {
  const postgres = {};
  beforeAll(async () => void Object.assign(postgres, await startPostgres()));
  afterAll(() => postgres.close?.());
  return postgres;
}
