import { isDeepStrictEqual } from 'node:util';
import type { Entry } from '../../shared/room/log.js';
import type { Database } from './database.js';
import type { Change, StoredRoom } from './records.js';
import type { Store } from './store.js';

const ROOMS_PER_TRANSACTION = 100;
const ENTRIES_PER_READ = 200;
const MAX_STATEMENT = { changes: 2000, length: 4 * 1024 * 1024 };

export interface Target {
  store: Store;
  transaction(work: (write: Database['write']) => Promise<void>): Promise<void>;
}

export interface Tally {
  copied: number;
  /** Rooms that the target had in full, perhaps with newer play. */
  present: number;
  /** The ids of rooms that were played on in both databases. The target's game stands. */
  diverged: string[];
}

/** Copies rooms in their order, each whole or not at all, and only ever adds to the target's logs. */
export async function copyRooms(
  source: Store,
  target: Target,
  onProgress: (tally: Tally) => void,
): Promise<Tally> {
  const tally: Tally = { copied: 0, present: 0, diverged: [] };
  const read = (after = 0): ReturnType<Store['all']> => source.all(after, ROOMS_PER_TRANSACTION);
  for (let rooms = await read(); rooms.length > 0; rooms = await read(rooms.at(-1)?.serial)) {
    const heads = await target.store.heads(rooms.map(({ header }) => header.id));
    await target.transaction(async (write) => {
      const batch = new Batch(write);
      const written = new Set<string>();
      for (const room of rooms) {
        const { id } = room.header;
        const held = heads.get(id)?.seq ?? -1;
        if (held >= 0 && !(await agree(source, target.store, id, Math.min(held, room.head.seq)))) {
          tally.diverged.push(id);
        } else if (held >= room.head.seq) {
          tally.present++;
        } else {
          written.add(id);
          await copyLog(source, await withFreeKeys(room, target.store, written), held, batch);
          tally.copied++;
        }
      }
      await batch.flush();
    });
    onProgress(tally);
  }
  return tally;
}

/** Logs that have parted differ from then on, if only in their times. */
async function agree(source: Store, target: Store, id: string, seq: number): Promise<boolean> {
  return isDeepStrictEqual(await source.entries(id, seq, 1), await target.entries(id, seq, 1));
}

/**
 * If another room of the target has this one's key or code, this one goes there without. The target
 * does not show yet what is being `written`, which may pass a code on to its rematch.
 */
async function withFreeKeys(
  room: StoredRoom,
  target: Store,
  written: Set<string>,
): Promise<StoredRoom> {
  const { header, summary } = room;
  const keyed = header.key !== null || summary.status === 'waiting';
  const taken = keyed && (await target.withKeyOf(header));
  const holder = summary.code === null ? undefined : await target.withCode(summary.code);
  return {
    ...room,
    header: taken ? { ...header, seekKey: null, key: null } : header,
    summary: holder && !written.has(holder.header.id) ? { ...summary, code: null } : summary,
  };
}

/** Copies the entries after the one that the target has, which for a new room is -1. */
async function copyLog(source: Store, room: StoredRoom, held: number, batch: Batch): Promise<void> {
  const { header, summary, head } = room;
  let baseTag = 0;
  for (let seq = Math.max(held, 0); seq <= head.seq; seq += ENTRIES_PER_READ) {
    for (const entry of await source.entries(header.id, seq, ENTRIES_PER_READ)) {
      const change: Change =
        entry.seq === 0
          ? { create: { header, summary, head: entry } }
          : {
              append: { roomId: header.id, baseTag, entry },
              summary: entry.seq === head.seq ? summary : null,
            };
      if (entry.seq > held) await batch.add(entry, change);
      baseTag = entry.tag;
    }
  }
}

/** Gathers changes into statements of a bounded size. */
class Batch {
  readonly #changes: Change[] = [];
  #length = 0;

  constructor(private readonly write: Database['write']) {}

  async add({ state, events, action }: Entry, change: Change): Promise<void> {
    this.#changes.push(change);
    this.#length += state.length + events.length + (action?.length ?? 0);
    if (this.#changes.length >= MAX_STATEMENT.changes || this.#length >= MAX_STATEMENT.length) {
      await this.flush();
    }
  }

  async flush(): Promise<void> {
    this.#length = 0;
    if ((await this.write(this.#changes.splice(0))).includes(false)) {
      throw new Error('a server changed a room that was being copied');
    }
  }
}
