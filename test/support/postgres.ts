import { execFile, execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { daemon } from './daemon.js';
import { findProgram, lacks } from './programs.js';
import { freePort } from './server.js';

const DEBIAN = '/usr/lib/postgresql';
const debianFolders = (existsSync(DEBIAN) ? readdirSync(DEBIAN) : [])
  .sort((a, b) => Number(b) - Number(a))
  .map((version) => join(DEBIAN, version, 'bin'));
const initdb = findProgram(['initdb'], debianFolders);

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
  const server = daemon(
    join(dirname(initdb), 'postgres'),
    ['-D', 'data', '-h', '127.0.0.1', '-p', String(port), '-k', '', `--fsync=${fsync}`],
    'ready to accept connections',
    options,
  );
  await server.start();
  const urlOf = (user, name) => `postgres://${user}:${POSTGRES_PASSWORD}@127.0.0.1:${port}/${name}`;
  const adminUrl = urlOf('postgres', 'postgres');
  await sql(adminUrl, `CREATE ROLE parlour LOGIN PASSWORD '${POSTGRES_PASSWORD}'`);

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
    async close() {
      await crash();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
