import type pg from 'pg';
import type { Entry } from '../../../shared/room/log.js';
import { ownersAfter, type Change } from '../records.js';
import { ENTRY, HEADER, SUMMARY } from '../rows.js';

/** One statement, which commits by itself: a server that is paused holds no lock. */
const WRITE = {
  name: 'apply',
  text: 'SELECT ARRAY(SELECT parlour_apply(change) FROM jsonb_array_elements($1) change) AS stored',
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
 * key, and then appends by their room. The sort is stable, so other new rooms keep their order.
 */
export function inLockOrder(changes: Change[]): Change[] {
  const lock = ({ append, create }: Change): string =>
    append ? `2${append.roomId}` : `1${create?.header.seekKey ?? create?.header.key ?? ''}`;
  return changes.toSorted((a, b) => Number(lock(a) > lock(b)) - Number(lock(a) < lock(b)));
}

function changeFields({ append, summary, create }: Change): object {
  return {
    id: append?.roomId,
    base_tag: append?.baseTag,
    entry: append && entryFields(append.entry),
    summary: summary ? SUMMARY.byName(summary) : undefined,
    room: create && { ...HEADER.byName(create.header), ...SUMMARY.byName(create.summary) },
    head: create && entryFields(create.head),
  };
}

function entryFields(entry: Entry): object {
  return Object.assign(ENTRY.byName(entry), { owners: ownersAfter(entry) ?? undefined });
}
