import { deepStrictEqual as same, ok } from 'node:assert';
import { asText, byTheRules, dueTo, replay } from '../replay.js';
import { checkGroups } from './group-checks.js';
import { ALL_GAMES } from './server.js';

/** Compares the database with the rules, and with all that anyone was told. */
export async function checkLogs(world, store) {
  const rooms = new Map();
  for (const id of world.stored.keys()) {
    const { header, summary } = await store.load(id);
    const log = replay(await store.entries(id, 0, 100_000));
    const head = log.at(-1);
    rooms.set(id, { game: ALL_GAMES.get(header.game), header, summary, head, ...head.fields, log });
  }
  for (const room of rooms.values()) {
    checkRoom(room);
    if (!room.minSeats) checkFixedRoom(room, rooms, world);
  }
  await checkGroups(world, rooms, store);
  checkAnswers(world, rooms);
  checkViews(world, rooms);
  for (const { roomId, seat, owner } of world.seatings) {
    same(rooms.get(roomId).seats[seat].owner, owner, 'A seat changed hands.');
  }
}

const ownersOf = (seats) => seats.flatMap((seat) => seat?.owner ?? []).sort();
const holds = (tag) => (entry) => entry.events.includes(`"${tag}"`);

function checkAnswers({ answers, bursts, failover }, rooms) {
  for (const { roomId, tag, seq } of answers) {
    if (failover.lostAt(roomId, seq).some(holds(tag))) continue;
    const applied = rooms.get(roomId).log.filter(holds(tag));
    same(
      applied.map((entry) => entry.seq),
      [seq],
      `${tag} was answered with ${seq}, but is not in the log just there.`,
    );
  }
  for (const { roomId, ids } of bursts) {
    const seqs = ids.map((id) => rooms.get(roomId).log.find(holds(id))?.seq ?? Infinity);
    for (let n = 1; n < ids.length; n++) {
      const inOrder = seqs[n - 1] <= seqs[n] || failover.lost.some(holds(ids[n - 1]));
      ok(inOrder, `${ids[n]} went ahead of the action that it follows.`);
    }
  }
}

function checkViews({ sightings, readings, lastViews, failover }, rooms) {
  const everAt = (roomId, seq) =>
    [rooms.get(roomId).log[seq] ?? [], failover.lostAt(roomId, seq)].flat();
  for (const { roomId, seq, seat, text, withEvents, id, owner } of sightings) {
    const shows = (entry) =>
      dueTo(rooms.get(roomId).game, entry, seat, withEvents) === text && (!id || holds(id)(entry));
    ok(everAt(roomId, seq).some(shows), `What was shown as ${seq} was never stored: ${text}`);
    const theirs = ({ fields }) => fields.seats[seat]?.owner === owner && !fields.seats[seat].left;
    ok(seat === null || everAt(roomId, seq).some(theirs), `${owner} looked from another's seat.`);
  }
  for (const { roomId, seq, owner, state } of readings) {
    const { game, seats } = rooms.get(roomId);
    // Someone whose seat was freed reads even its past as a spectator.
    const seated = ownersOf(seats).includes(owner);
    const shows = (entry) => {
      const own = entry.fields.seats.findIndex((seat) => seated && seat?.owner === owner);
      const due = dueTo(game, entry, own < 0 ? null : own);
      return JSON.stringify(JSON.parse(due).state) === state;
    };
    ok(everAt(roomId, seq).some(shows), `What history gave as ${seq} was never stored.`);
  }
  for (const { room, seat, lastSeq } of lastViews) {
    const { game, log } = rooms.get(room.id);
    const seen = asText({ ...room, events: undefined });
    same(seen, dueTo(game, log[lastSeq], seat), 'A viewer was left behind.');
  }
}

function checkRoom({ summary, log, head, seats, next }) {
  for (const entry of log.slice(1)) ok(entry.at >= log[entry.seq - 1].at, 'Time ran backwards.');
  const actions = log.flatMap(({ action }) => (action ? [JSON.parse(action).tag] : []));
  same(new Set(actions).size, actions.length, 'An action was applied twice.');

  const owners = ownersOf(seats);
  same(new Set(owners).size, owners.length, 'Someone has two seats.');
  same(summary.status, head.status, 'The summary is behind the log.');

  const successors = log.flatMap(({ fields }) => fields.next ?? []);
  same([...new Set(successors)], next ? [next] : [], 'There are two rematches.');
}

function checkFixedRoom({ game, log, head, seats, next }, rooms, world) {
  for (const entry of log.slice(1)) checkStep(game, log[entry.seq - 1], entry, world);
  ok(head.status !== 'playing', 'A timer was forgotten.');
  if (!next) return;
  world.count('rematch');
  same(ownersOf(rooms.get(next).seats), ownersOf(seats), 'The rematch has other players.');
}

/** Each entry follows from the one before it. */
function checkStep(game, before, entry, world) {
  if (entry.wholeSeq !== null) world.count(`patch in ${game.id}`);
  else if (before.wholeSeq !== null && entry.status === 'playing')
    world.count('whole after patches');
  if (before.status === 'waiting') return;
  const { deadline } = JSON.parse(before.state);
  if (entry.kind === 'act') ok(entry.at < deadline, 'An action went ahead of a due timer.');
  if (entry.kind === 'wake') {
    world.count('wake');
    same(entry.at, deadline, 'A timer drifted.');
  }
  same(entry.state, byTheRules(game, before, entry), `Entry ${entry.seq} breaks the rules.`);
}
