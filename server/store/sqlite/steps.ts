import type { Entry } from '../../../shared/room/log.js';
import { ownersAfter, type Change, type StoredRoom } from '../records.js';
import { ENTRY, HEADER, SUMMARY } from '../rows.js';
import type { Creation, Step, WriteSql } from './appender.js';

const insert = (table: string, names: string[]): string =>
  `INSERT OR IGNORE INTO ${table} (${names.join()}) VALUES (${marks(names)})`;
const marks = (names: string[]): string => names.map(() => '?').join();
const NEW_VALUES: Record<string, string> = {
  report_at: 'coalesce(?, report_at)',
  code: 'CASE WHEN ? IS NOT NULL THEN code END',
};
const newValue = (name: string): string => NEW_VALUES[name] ?? '?';

/** The columns follow from schemas that a thread would take long to load, so it is given these. */
export const WRITE_SQL: WriteSql = {
  insertRoom: insert('rooms', [...HEADER.names, ...SUMMARY.names]),
  insertEntry: insert('entries', ['room', ...ENTRY.names]),
  updateRoom: `UPDATE rooms SET (${SUMMARY.names.join()}) = (${SUMMARY.names.map(newValue).join()}) WHERE serial = ?`,
};

/** What `map` or a spread gives may count as having holes, and V8 sends such an array key by key. */
function dense<Item>(items: Item[]): Item[] {
  const copy: Item[] = [];
  for (const item of items) copy.push(item);
  return copy;
}

export const toSteps = (changes: Change[]): Step[] => dense(changes.map(toStep));

function toStep({ append, summary, create }: Change): Step {
  const creation = create ? toCreation(create) : null;
  if (!append) return [creation, null];
  const { roomId, baseTag, entry } = append;
  const { seq, tag } = entry;
  const summed = summary ? SUMMARY.values(summary) : null;
  return [creation, roomId, baseTag, seq, tag, summed, owners(entry), dense(ENTRY.values(entry))];
}

function toCreation({ header, summary, head }: StoredRoom): Creation {
  return [[...HEADER.values(header), ...SUMMARY.values(summary)], owners(head), ENTRY.values(head)];
}

function owners(entry: Entry): string | null {
  const after = ownersAfter(entry);
  return after && JSON.stringify(after);
}
