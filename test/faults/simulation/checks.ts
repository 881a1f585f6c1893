import { deepStrictEqual as same, ok } from 'node:assert';
import { isDeepStrictEqual } from 'node:util';
import { relay } from '../relay.js';

/** Compares the database with the rules, and with all that anyone was told. */
export async function checkLogs(world, store) {
  const rooms = new Map();
  for (const id of world.stored.keys()) {
    const room = await store.load(id);
    const log = await store.entries(id, 0, 100_000);
    rooms.set(id, { ...room, ...JSON.parse(room.head.metadata), log });
  }
  for (const room of rooms.values()) checkRoom(room, rooms, world);

  for (const { roomId, tag, seq } of world.answers) {
    const isIt = ({ events }) => events.includes(`"${tag}"`);
    if (world.failover.lostAt(roomId, seq).some(isIt)) continue;
    const applied = rooms.get(roomId).log.filter(isIt);
    same(
      applied.map((entry) => entry.seq),
      [seq],
      `${tag} was answered with ${seq}, but is not in the log just there.`,
    );
  }
  for (const view of world.sightings) {
    const { roomId, seq } = view;
    const entries = [rooms.get(roomId).log[seq] ?? [], world.failover.lostAt(roomId, seq)].flat();
    ok(
      entries.some((entry) => shows(view, entry)),
      `What was shown as ${seq} was never stored.`,
    );
  }
  for (const { roomId, seq, status, state } of world.lastViews) {
    const { head } = rooms.get(roomId);
    ok(seq === head.seq && shows({ status, state }, head), 'A viewer was left behind.');
  }
  for (const { roomId, seat, owner } of world.seatings) {
    same(rooms.get(roomId).seats[seat].owner, owner, 'A seat changed hands.');
  }
}

function shows({ status, state, events }, entry) {
  const stored = [entry.status, relay.view(JSON.parse(entry.state), state.seat)];
  return isDeepStrictEqual(
    [status, state, events],
    [...stored, events && JSON.parse(entry.events)],
  );
}

function checkRoom({ summary, log, head, seats, next }, rooms, world) {
  log.forEach((entry, seq) => {
    same(entry.seq, seq, 'The log has a gap.');
    if (seq > 0) checkStep(log[seq - 1], entry, world);
  });
  const actions = log.flatMap(({ action }) => (action ? [JSON.parse(action).tag] : []));
  same(new Set(actions).size, actions.length, 'An action was applied twice.');

  const owners = seats.flatMap((seat) => seat?.owner ?? []);
  same(new Set(owners).size, owners.length, 'Someone has two seats.');
  same(summary.status, head.status, 'The summary is behind the log.');
  ok(head.status !== 'playing', 'A timer was forgotten.');

  const successors = log.flatMap(({ metadata }) => JSON.parse(metadata)?.next ?? []);
  same([...new Set(successors)], next ? [next] : [], 'There are two rematches.');
  if (!next) return;
  world.count('rematch');
  const nextOwners = rooms.get(next).seats.flatMap((seat) => seat.owner ?? []);
  same(nextOwners.sort(), owners.sort(), 'The rematch has other players.');
}

/** Each entry follows from the one before it. */
function checkStep(before, entry, world) {
  ok(entry.at >= before.at, 'Time ran backwards.');
  if (before.status === 'waiting') return;
  const state = JSON.parse(before.state);
  let expected = { state };
  if (entry.kind === 'act') {
    ok(entry.at < state.deadline, 'An action went ahead of a due timer.');
    const seat = entry.actor < 0 ? state.turn : entry.actor;
    expected = relay.act(state, JSON.parse(entry.action), { seat, now: entry.at });
  } else if (entry.kind === 'wake') {
    world.count('wake');
    same(entry.at, state.deadline, 'A timer drifted.');
    expected = relay.wake(state, entry.at);
  }
  same(JSON.parse(entry.state), expected.state);
}
