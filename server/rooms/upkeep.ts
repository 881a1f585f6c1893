import { toRefusal } from '../app/failures.js';
import { SLICE_REST_MS } from '../store/purge.js';
import type { Rooms } from './rooms.js';
import { pause, repeat, type Cancel } from './time.js';

const SWEEP = { everyMs: 250, graceMs: 250, brokenRestMs: 60_000 };
const REPORTS_EVERY_MS = 1000;
const IDLE_MS = 5000;
const POLL_BATCH = 200;
const EXPIRY = { everyMs: 600_000, batch: 20, waitingMs: 7 * 24 * 3_600_000 };

/** Starts the chores that no request asks for. */
export function startUpkeep(rooms: Rooms, retentionMs?: number): Cancel {
  const { time, peers, log } = rooms.services;
  const every = (restMs: () => number, chore: () => Promise<void> | void): Cancel =>
    repeat(time, restMs, async () => {
      try {
        await chore();
      } catch (error) {
        toRefusal(error, log);
      }
    });
  const broken = new Set<string>();
  const stopping = new AbortController();
  const chores = [
    every(
      () => SWEEP.everyMs,
      () => loadOverdue(rooms, broken),
    ),
    every(
      () => SWEEP.brokenRestMs,
      () => broken.clear(),
    ),
    every(
      () => REPORTS_EVERY_MS,
      () => rooms.reports?.sweep(),
    ),
    every(
      () => peers.pollMs,
      () => poll(rooms),
    ),
    every(
      () => IDLE_MS / 5,
      () => unloadIdle(rooms),
    ),
    every(
      () => EXPIRY.everyMs,
      () => expire(rooms, stopping.signal, retentionMs),
    ),
  ];
  return () => {
    stopping.abort();
    chores.forEach((stop) => stop());
  };
}

/** Loading a room sets its timer, so timers and bots go on with nobody there. */
async function loadOverdue(rooms: Rooms, broken: Set<string>): Promise<void> {
  const { store, games, time, log } = rooms.services;
  for (const id of await store.overdue(time.now() - SWEEP.graceMs, [...games.keys()])) {
    const room = rooms.loaded.get(id);
    // A copy that knows of nothing due is behind: a server died before it told of its last entry.
    if (room && room.dueAt > time.now()) room.doubt();
    if (room || broken.has(id)) continue;
    await rooms.get(id).catch((error: unknown) => {
      if (toRefusal(error, log, id).code === 'UNAVAILABLE') throw error;
      broken.add(id);
    });
  }
}

/** Finds entries that nobody announced, logs that have lost some, and rooms that were deleted. */
async function poll(rooms: Rooms): Promise<void> {
  const { store, time } = rooms.services;
  const watched = [...rooms.loaded.values()].filter(({ audience }) => audience.size > 0);
  while (watched.length > 0) {
    const batch = watched.splice(0, POLL_BATCH);
    const before = batch.map(({ snapshot }) => snapshot.head);
    const heads = await store.heads(batch.map(({ id }) => id));
    batch.forEach((room, n) => {
      const [own, stored] = [room.snapshot.head, heads.get(room.id)];
      // A room that has moved since the query began is rightly ahead of its answer.
      const differs = own === before[n] && (stored?.seq !== own.seq || stored.tag !== own.tag);
      if (differs || (stored?.seq ?? Infinity) > own.seq) room.doubt();
    });
    await pause(time, 0);
  }
}

function unloadIdle(rooms: Rooms): void {
  const now = rooms.services.time.now();
  for (const room of rooms.loaded.values()) {
    if (!room.busy && now - room.usedAt > IDLE_MS) rooms.forget(room);
  }
}

async function expire(rooms: Rooms, stop: AbortSignal, retentionMs?: number): Promise<void> {
  const { store, time, log } = rooms.services;
  const expireAll = async (which: 'waiting' | 'any', idleMs: number): Promise<void> => {
    let count = 0;
    for (let full = true; full && !stop.aborted;) {
      const deleted = await store.expire(which, time.now() - idleMs, EXPIRY.batch);
      count += deleted;
      full = deleted === EXPIRY.batch;
      // Even if there were none, since a killed server or command may have left rows behind.
      await purge(rooms, stop);
    }
    if (count > 0) log.info({ count }, 'Deleted expired rooms');
  };
  await expireAll('waiting', EXPIRY.waitingMs);
  if (retentionMs !== undefined) await expireAll('any', retentionMs);
}

async function purge(rooms: Rooms, stop: AbortSignal): Promise<void> {
  const { store, time } = rooms.services;
  while (!stop.aborted && (await store.purge())) await pause(time, SLICE_REST_MS);
}
