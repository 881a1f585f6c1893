/**
 * Part of schema 2, in SQL that both databases take. An entry of schema 1 has `seats` if it changed
 * them, and `next` if it made the rematch. Each such entry gets the whole metadata instead, and all
 * others stay as they are, however many there are.
 */
export const GATHER_METADATA = `
  CREATE TEMPORARY TABLE rematches (room bigint PRIMARY KEY, seq bigint, next text);
  INSERT INTO rematches SELECT room, seq, next FROM entries WHERE next IS NOT NULL;
  UPDATE entries SET
    next = NULL,
    seats = '{"seats":'
      || coalesce(seats, (SELECT seats FROM rooms WHERE serial = entries.room))
      || coalesce((
        SELECT ',"next":"' || r.next || '"' FROM rematches r
        WHERE r.room = entries.room AND r.seq <= entries.seq
      ), '')
      || '}'
  WHERE seats IS NOT NULL OR next IS NOT NULL;
  DROP TABLE rematches;
  ALTER TABLE entries RENAME COLUMN seats TO metadata;
  ALTER TABLE rooms DROP COLUMN seats;
  ALTER TABLE rooms DROP COLUMN next;
  CREATE INDEX entries_metadata ON entries (room, seq) WHERE metadata IS NOT NULL;`;
