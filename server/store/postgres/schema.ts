import { GATHER_METADATA } from '../metadata-migration.js';

/** A database's schema version is the number of these that it has had. Never edit a released one. */
export const MIGRATIONS = [
  `CREATE TABLE rooms (
     serial bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
     id text COLLATE "C" NOT NULL UNIQUE,
     game text NOT NULL,
     options text NOT NULL,
     listed boolean NOT NULL,
     open boolean NOT NULL,
     collection text,
     seek_key text COLLATE "C",
     created_at bigint NOT NULL,
     status text NOT NULL,
     seats text NOT NULL,
     next text,
     due_at bigint,
     active_at bigint NOT NULL
   );
   CREATE UNIQUE INDEX rooms_seeking ON rooms (seek_key)
     WHERE seek_key IS NOT NULL AND status = 'waiting';
   CREATE INDEX rooms_due ON rooms (due_at) WHERE due_at IS NOT NULL;
   CREATE INDEX rooms_collected ON rooms (collection, serial) WHERE collection IS NOT NULL;
   CREATE INDEX rooms_listed ON rooms (serial) WHERE listed;
   CREATE INDEX rooms_listed_by_game ON rooms (game, serial) WHERE listed;
   CREATE INDEX rooms_listed_by_status ON rooms (status, serial) WHERE listed;
   CREATE INDEX rooms_listed_by_both ON rooms (game, status, serial) WHERE listed;
   CREATE INDEX rooms_live ON rooms (active_at, serial) WHERE listed AND status <> 'finished';
   CREATE INDEX rooms_live_by_game ON rooms (game, active_at, serial)
     WHERE listed AND status <> 'finished';
   CREATE INDEX rooms_waiting ON rooms (active_at) WHERE status = 'waiting';
   CREATE INDEX rooms_idle ON rooms (active_at);

   -- JSON is kept as text, since jsonb rejects some strings and reorders keys.
   CREATE TABLE entries (
     room bigint NOT NULL REFERENCES rooms ON DELETE CASCADE,
     seq bigint NOT NULL,
     at bigint NOT NULL,
     status text NOT NULL,
     version bigint NOT NULL,
     state text NOT NULL,
     events text NOT NULL,
     actor integer,
     action_id text COLLATE "C",
     action text,
     seats text,
     next text,
     PRIMARY KEY (room, seq)
   );
   CREATE UNIQUE INDEX entries_once ON entries (room, actor, action_id) WHERE action_id IS NOT NULL;

   CREATE TABLE owners (
     room bigint NOT NULL REFERENCES rooms ON DELETE CASCADE,
     owner text COLLATE "C" NOT NULL,
     PRIMARY KEY (room, owner)
   );
   CREATE INDEX owners_rooms ON owners (owner, room);

   CREATE TABLE health (probe text NOT NULL);
   INSERT INTO health VALUES ('');

   CREATE FUNCTION parlour_insert_entry(into_room bigint, fields jsonb) RETURNS boolean AS $$
   DECLARE
     entry entries := jsonb_populate_record(NULL::entries, fields);
   BEGIN
     entry.room := into_room;
     INSERT INTO entries SELECT entry.* ON CONFLICT DO NOTHING;
     IF NOT FOUND THEN RETURN false; END IF;
     IF entry.seats IS NOT NULL THEN
       DELETE FROM owners WHERE room = into_room;
       INSERT INTO owners SELECT into_room, jsonb_array_elements_text(fields->'owners');
     END IF;
     RETURN true;
   END $$ LANGUAGE plpgsql;

   CREATE FUNCTION parlour_write(change jsonb) RETURNS boolean AS $$
   DECLARE
     target bigint;
     given rooms;
   BEGIN
     IF change ? 'entry' THEN
       -- Writers to one room take turns here, and the room cannot be deleted under them.
       SELECT serial INTO target FROM rooms WHERE id = change->>'id' FOR NO KEY UPDATE;
       IF NOT FOUND THEN RETURN false; END IF;
       IF NOT parlour_insert_entry(target, change->'entry') THEN RETURN false; END IF;
     END IF;
     IF change ? 'summary' THEN
       given := jsonb_populate_record(NULL::rooms, change->'summary');
       UPDATE rooms SET status = given.status, seats = given.seats, next = given.next,
         due_at = given.due_at, active_at = given.active_at WHERE serial = target;
     END IF;
     IF change ? 'room' THEN
       given := jsonb_populate_record(NULL::rooms, change->'room');
       INSERT INTO rooms OVERRIDING USER VALUE SELECT given.*
         ON CONFLICT DO NOTHING RETURNING serial INTO target;
       IF NOT FOUND THEN RETURN false; END IF;
       RETURN parlour_insert_entry(target, change->'head');
     END IF;
     RETURN true;
   END $$ LANGUAGE plpgsql;`,

  // A server of schema 1 may still be running. To append, to expire rooms and to check its health,
  // it names something that goes or is renamed here, so all of those fail.
  `LOCK TABLE rooms, entries, owners, health;
   -- A published table cannot be updated without a primary key or this. Each has one row.
   ALTER TABLE parlour REPLICA IDENTITY FULL;
   ALTER TABLE health REPLICA IDENTITY FULL;
   ALTER TABLE health RENAME COLUMN probe TO filler;
   ${GATHER_METADATA}
   ALTER TABLE entries DROP COLUMN next, ADD COLUMN kind text,
     ADD COLUMN tag integer NOT NULL DEFAULT 0, ADD COLUMN game_seq bigint,
     ADD COLUMN whole_seq bigint, ADD COLUMN log_bytes bigint NOT NULL DEFAULT 0;
   ALTER TABLE rooms RENAME COLUMN active_at TO changed_at;
   ALTER TABLE rooms ADD COLUMN key text COLLATE "C", ADD COLUMN data text, ADD COLUMN creator text;
   ALTER TABLE rooms ADD COLUMN deleted boolean, ADD COLUMN report_at bigint;
   ALTER TABLE rooms ADD COLUMN code text COLLATE "C";
   CREATE UNIQUE INDEX rooms_coded ON rooms (code) WHERE code IS NOT NULL;
   CREATE INDEX rooms_unreported ON rooms (report_at) WHERE report_at IS NOT NULL;
   CREATE INDEX rooms_deleted ON rooms (serial) WHERE deleted;
   CREATE UNIQUE INDEX rooms_keyed ON rooms (key) WHERE key IS NOT NULL;
   -- The servers that report finished rooms, for whom the others mark theirs too.
   CREATE TABLE reporters (id text PRIMARY KEY, until bigint NOT NULL);
   DROP FUNCTION parlour_write, parlour_insert_entry;

   CREATE FUNCTION parlour_add_entry(into_room bigint, fields jsonb) RETURNS boolean AS $$
   DECLARE
     entry entries := jsonb_populate_record(NULL::entries, fields);
   BEGIN
     entry.room := into_room;
     INSERT INTO entries SELECT entry.* ON CONFLICT DO NOTHING;
     IF NOT FOUND THEN RETURN false; END IF;
     IF fields ? 'owners' THEN
       DELETE FROM owners WHERE room = into_room;
       INSERT INTO owners SELECT into_room, jsonb_array_elements_text(fields->'owners');
     END IF;
     RETURN true;
   END $$ LANGUAGE plpgsql;

   CREATE FUNCTION parlour_apply(change jsonb) RETURNS boolean AS $$
   DECLARE
     entry_at bigint := (change->'entry'->'at')::bigint;
     target bigint;
     given rooms;
   BEGIN
     IF change ? 'entry' THEN
       -- Writers to one room take turns here, and the room cannot be deleted under them.
       SELECT serial INTO target FROM rooms WHERE id = change->>'id' FOR NO KEY UPDATE;
       PERFORM FROM entries WHERE room = target
         AND seq = (change->'entry'->'seq')::bigint - 1 AND tag = (change->'base_tag')::integer;
       IF NOT FOUND THEN RETURN false; END IF;
       IF NOT parlour_add_entry(target, change->'entry') THEN RETURN false; END IF;
     END IF;
     IF change ? 'summary' THEN
       given := jsonb_populate_record(NULL::rooms, change->'summary');
       IF given.status = 'finished' AND given.report_at IS NULL THEN
         SELECT entry_at INTO given.report_at FROM rooms r, reporters
           WHERE r.serial = target AND r.status <> 'finished' AND until > entry_at LIMIT 1;
       END IF;
       UPDATE rooms SET status = given.status, due_at = given.due_at, changed_at = given.changed_at,
         report_at = coalesce(given.report_at, report_at),
         code = CASE WHEN given.code IS NOT NULL THEN code END WHERE serial = target;
     END IF;
     IF change ? 'room' THEN
       given := jsonb_populate_record(NULL::rooms, change->'room');
       INSERT INTO rooms OVERRIDING USER VALUE SELECT given.*
         ON CONFLICT DO NOTHING RETURNING serial INTO target;
       IF NOT FOUND THEN RETURN false; END IF;
       RETURN parlour_add_entry(target, change->'head');
     END IF;
     RETURN true;
   END $$ LANGUAGE plpgsql;`,
];
