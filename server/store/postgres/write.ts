import type pg from 'pg';
import type { Change, Entry, StoredRoom, Summary } from '../records.js';

/** One statement, which commits by itself: a server that is paused holds no lock. */
const WRITE = {
  name: 'write',
  text: 'SELECT ARRAY(SELECT parlour_write(change) FROM jsonb_array_elements($1) change) AS stored',
};

/** Applies the changes in the order given, and says which of them were stored. */
export async function writeInOrder(
  connection: pg.Pool | pg.PoolClient,
  changes: Change[],
): Promise<boolean[]> {
  const json = JSON.stringify(changes.map(changeFields));
  const { rows } = await connection.query<{ stored: boolean[] }>({ ...WRITE, values: [json] });
  return rows.flatMap(({ stored }) => stored);
}

/**
 * Every server takes its locks in this order, so that batches never deadlock: new rooms by their
 * seek key, and then appends by their room. The sort is stable, so other new rooms keep their order.
 */
export function inLockOrder(changes: Change[]): Change[] {
  const lock = ({ append, create }: Change): string =>
    append ? `2${append.entry.roomId}` : `1${create?.header.seekKey ?? ''}`;
  return changes.toSorted((a, b) => Number(lock(a) > lock(b)) - Number(lock(a) < lock(b)));
}

function changeFields({ append, create }: Change): object {
  return {
    id: append?.entry.roomId,
    entry: append && entryFields(append.entry),
    summary: append?.summary ? summaryFields(append.summary) : undefined,
    room: create && roomFields(create),
    head: create && entryFields(create.head),
  };
}

function entryFields(entry: Entry): object {
  const { seq, at, status, version, state, events, actor, action, seats, next } = entry;
  return {
    seq,
    at,
    status,
    version,
    state,
    events,
    actor,
    action_id: entry.actionId,
    action,
    seats: seats && JSON.stringify(seats),
    owners: seats?.flatMap((seat) => seat?.owner ?? []),
    next,
  };
}

function summaryFields({ status, seats, next, dueAt, activeAt }: Summary): object {
  return { status, seats: JSON.stringify(seats), next, due_at: dueAt, active_at: activeAt };
}

function roomFields({ header: { seekKey, createdAt, ...header }, summary }: StoredRoom): object {
  return { ...header, seek_key: seekKey, created_at: createdAt, ...summaryFields(summary) };
}
