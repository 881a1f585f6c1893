import { z } from 'zod';
import { PlainError } from '../../app/failures.js';
import type { Role } from '../database.js';
import { GATHER_METADATA } from '../metadata-migration.js';
import { transaction, type Connection } from './driver.js';

/** "Parl", in the place that SQLite's file header keeps for the owning program. */
const APPLICATION_ID = 0x5061726c;

/** A file's schema version is the number of these that it has had. Never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE rooms (
     serial INTEGER PRIMARY KEY AUTOINCREMENT,
     id TEXT NOT NULL UNIQUE,
     game TEXT NOT NULL,
     options TEXT NOT NULL,
     listed INTEGER NOT NULL,
     open INTEGER NOT NULL,
     collection TEXT,
     seek_key TEXT,
     created_at INTEGER NOT NULL,
     status TEXT NOT NULL,
     seats TEXT NOT NULL,
     next TEXT,
     due_at INTEGER,
     active_at INTEGER NOT NULL
   ) STRICT;
   CREATE UNIQUE INDEX rooms_seeking ON rooms (seek_key)
     WHERE seek_key IS NOT NULL AND status = 'waiting';
   CREATE INDEX rooms_due ON rooms (due_at) WHERE due_at IS NOT NULL;
   CREATE INDEX rooms_collected ON rooms (collection) WHERE collection IS NOT NULL;
   CREATE INDEX rooms_listed ON rooms (serial) WHERE listed;
   CREATE INDEX rooms_listed_by_game ON rooms (game) WHERE listed;
   CREATE INDEX rooms_listed_by_status ON rooms (status) WHERE listed;
   CREATE INDEX rooms_listed_by_both ON rooms (game, status) WHERE listed;
   CREATE INDEX rooms_live ON rooms (active_at) WHERE listed AND status <> 'finished';
   CREATE INDEX rooms_live_by_game ON rooms (game, active_at) WHERE listed AND status <> 'finished';
   CREATE INDEX rooms_waiting ON rooms (active_at) WHERE status = 'waiting';
   CREATE INDEX rooms_idle ON rooms (active_at);

   -- Rows go in the order of their arrival, so that a commit for many rooms touches few pages.
   CREATE TABLE entries (
     room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
     seq INTEGER NOT NULL,
     at INTEGER NOT NULL,
     status TEXT NOT NULL,
     version INTEGER NOT NULL,
     state TEXT NOT NULL,
     events TEXT NOT NULL,
     actor INTEGER,
     action_id TEXT,
     action TEXT,
     seats TEXT,
     next TEXT
   ) STRICT;
   CREATE UNIQUE INDEX entries_in_order ON entries (room, seq);
   CREATE UNIQUE INDEX entries_once ON entries (room, actor, action_id) WHERE action_id IS NOT NULL;

   CREATE TABLE owners (
     room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
     owner TEXT NOT NULL,
     PRIMARY KEY (room, owner)
   ) STRICT, WITHOUT ROWID;
   CREATE INDEX owners_rooms ON owners (owner, room);

   CREATE TABLE health (probe TEXT NOT NULL) STRICT;
   INSERT INTO health VALUES ('');`,

  // Dropping a column would rewrite every entry, so `next`, which is empty by then, is used again.
  `${GATHER_METADATA}
   ALTER TABLE entries RENAME COLUMN next TO kind;
   ALTER TABLE entries ADD COLUMN tag INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE entries ADD COLUMN game_seq INTEGER;
   ALTER TABLE entries ADD COLUMN whole_seq INTEGER;
   ALTER TABLE entries ADD COLUMN log_bytes INTEGER NOT NULL DEFAULT 0;
   ALTER TABLE rooms RENAME COLUMN active_at TO changed_at;
   ALTER TABLE rooms ADD COLUMN key TEXT;
   ALTER TABLE rooms ADD COLUMN data TEXT;
   ALTER TABLE rooms ADD COLUMN creator TEXT;
   ALTER TABLE rooms ADD COLUMN deleted INTEGER;
   ALTER TABLE rooms ADD COLUMN report_at INTEGER;
   ALTER TABLE rooms ADD COLUMN code TEXT;
   CREATE UNIQUE INDEX rooms_coded ON rooms (code) WHERE code IS NOT NULL;
   CREATE INDEX rooms_unreported ON rooms (report_at) WHERE report_at IS NOT NULL;
   CREATE INDEX rooms_deleted ON rooms (serial) WHERE deleted;
   CREATE UNIQUE INDEX rooms_keyed ON rooms (key) WHERE key IS NOT NULL;
   ALTER TABLE health RENAME COLUMN probe TO filler;`,
];

export function checkOrigin(path: string, applicationId: number, version: number): void {
  if (applicationId !== APPLICATION_ID) {
    throw new PlainError(`${path} is not a Parlour database, so it was left as it is.`);
  }
  if (version > MIGRATIONS.length) {
    throw new PlainError(`${path} is from a newer version of Parlour: upgrade to open it.`);
  }
}

/** Makes or upgrades the tables, and gives their version. */
export function migrate(connection: Connection, path: string, role: Role): number {
  const [row] = connection.prepare('PRAGMA user_version').all();
  const version = z.object({ user_version: z.number() }).parse(row).user_version;
  checkOrigin(path, APPLICATION_ID, version);
  if (version === MIGRATIONS.length || (role !== 'server' && version > 0)) return version;
  transaction(connection, () => {
    for (const migration of MIGRATIONS.slice(version)) connection.exec(migration);
    connection.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
    connection.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
  });
  return MIGRATIONS.length;
}
