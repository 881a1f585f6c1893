import { deepStrictEqual as same, ok } from 'node:assert';

// What has to hold in rooms with `minSeats`, worked out without the product's room rules.

const plays = (seat) => Boolean(seat && !seat.left);
const who = (seat) => seat.owner ?? seat.name;
const playersIn = ({ fields }) => fields.seats.filter(plays).map(who);
const isPaused = ({ fields }) => fields.clock?.stoppedAt !== undefined;
const gameTime = ({ at, fields: { clock } }) => (clock?.stoppedAt ?? at) - (clock?.offsetMs ?? 0);

export async function checkGroups(world, rooms, store) {
  const groups = [...rooms.values()].filter(({ minSeats }) => minSeats);
  for (const room of groups) {
    const options = JSON.parse(room.header.options);
    for (const entry of room.log) {
      checkEntry(entry, options);
      const before = room.log[entry.seq - 1];
      if (!before) continue;
      world.count(`group ${entry.kind}`);
      checkSeats(before, entry, options);
      checkHost(before, entry, world);
      checkClock(before, entry);
      checkGame(before, entry, world);
    }
    checkRemovals(room, rooms, world);
    checkRematch(room, rooms, world);
    checkEnd(room, world);
  }
  await checkCodes(groups, store);
}

function checkEntry(entry, { max }) {
  const { seats, host, banned = [] } = entry.fields;
  const players = playersIn(entry);
  ok(players.length <= max, 'A room has more players than seats.');
  ok(!players.some((player) => banned.includes(player)), 'A removed player has a seat.');
  ok(entry.kind !== 'act' || plays(seats[entry.actor]), 'A seat acted after it had left.');
  const marked = seats.filter((seat) => seat?.host).map(who);
  same(marked, players.includes(host) ? [host] : [], 'The seats show another host.');
}

function checkSeats(before, entry, { min }) {
  const [old, seats] = [before.fields.seats, entry.fields.seats];
  if (before.status !== 'waiting') {
    same(seats.slice(0, old.length).map(who), old.map(who), 'A seat passed to another person.');
  } else if (entry.status !== 'waiting') {
    ok(seats.length >= min && seats.every(plays), 'A game started with too few, or with a gap.');
    // A quick match also starts as its last player sits down, or without those who have gone.
    if (entry.fields.host === null) return;
    same(playersIn(entry), playersIn(before), 'The start changed the players or their order.');
  }
}

function checkHost(before, entry, world) {
  const [old, { host }] = [before.fields.host, entry.fields];
  if (old === host) return;
  world.count('new host');
  ok(old !== null && host !== null, 'A quick match has had a host.');
  const gaveUp = playersIn(before).includes(old) && !playersIn(entry).includes(old);
  ok(old === undefined || gaveUp, 'A host was replaced who had not left a seat.');
  const first = entry.fields.seats.find((seat) => plays(seat) && !seat.bot);
  same(host, first?.owner, 'The new host is not the first player.');
}

function checkClock(before, entry) {
  ok(gameTime(entry) >= gameTime(before), 'The room’s clock ran backwards.');
  if (isPaused(before)) same(gameTime(entry), gameTime(before), 'A stopped clock moved.');
  if (before.status !== 'playing') return;
  const { deadline } = JSON.parse(before.state);
  if (entry.kind === 'wake') same(gameTime(entry), deadline, 'A timer drifted.');
  else ok(gameTime(entry) <= deadline, 'An entry went ahead of a due timer.');
  if (entry.gameSeq !== null) return;
  same(JSON.parse(entry.state).now, gameTime(entry), 'The game was told another time.');
}

/** The game is told of each change of the seats, once, and of no other. */
function checkGame(before, entry, world) {
  if (entry.status === 'waiting') return;
  const { seats } = entry.fields;
  const { cast, calls } = JSON.parse(entry.state);
  const names = seats.map((seat) => (seat.left ? null : seat.name));
  same(cast, names, 'The game has other players than the room.');
  if (before.status === 'waiting') return;
  const changes = seats.flatMap((seat, number) => {
    const old = before.fields.seats[number];
    if (seat.left && old?.away) world.count('lapse');
    if (plays(seat) && old?.left) world.count('return to a seat');
    if (seat.owner && seat.bot && !old?.bot) world.count('stand-in');
    return plays(seat) === plays(old) ? [] : `${seat.left ? 'leave' : 'join'} ${number}`;
  });
  same(
    calls,
    [...JSON.parse(before.state).calls, ...changes],
    'The game missed a call, or got two.',
  );
}

function checkRemovals({ header, log }, rooms, world) {
  const removals = world.removals.filter(({ roomId }) => roomId === header.id);
  for (const entry of log.slice(1)) {
    const { banned: old = [], host } = log[entry.seq - 1].fields;
    const { banned = [] } = entry.fields;
    same(banned.slice(0, old.length), old, 'A removal was forgotten.');
    for (const owner of banned.slice(old.length)) {
      const meant = removals.some(({ by, name }) => by === host && name === owner);
      ok(meant, `The host never asked to remove ${owner}.`);
    }
  }
  for (const { seat: number, by, name, seq } of removals.filter(({ seq }) => seq !== undefined)) {
    const seat = log[seq].fields.seats[number];
    ok(!plays(seat), `The removal of ${name} was answered, and left the seat taken.`);
    if (seat?.owner !== name || by === name) continue;
    const later = log.slice(seq);
    for (let room = rooms.get(header.id); (room = rooms.get(room.next));) later.push(...room.log);
    ok(!later.flatMap(playersIn).includes(name), `${name} sat down after their removal.`);
  }
}

function checkRematch({ log, next }, rooms, world) {
  if (!next) return;
  const [first] = rooms.get(next).log;
  const last = log.find(({ fields }) => fields.next);
  world.count(last.fields.host === null ? 'hostless rematch' : 'hosted rematch');
  for (const kept of ['host', 'code', 'banned']) {
    same(first.fields[kept], last.fields[kept], `A rematch has another ${kept}.`);
  }
  const known = (player) => playersIn(last).includes(player);
  ok(playersIn(first).every(known), 'A rematch has seated a stranger.');
}

/** The rooms that share a code are one line of rematches, and it leads to the last. */
async function checkCodes(groups, store) {
  for (const code of new Set(groups.flatMap(({ code }) => code ?? []))) {
    const last = groups.filter((room) => room.code === code && !room.next);
    const found = await store.withCode(code);
    same(
      [found?.header.id],
      last.map(({ header }) => header.id),
      'A code leads astray.',
    );
  }
}

/** Once all is calm, the log agrees with who is connected, and nothing is overdue. */
function checkEnd({ game, header, head, log }, world) {
  const now = gameTime({ ...head, at: world.clock.now });
  ok(head.status !== 'playing' || now <= JSON.parse(head.state).deadline, 'A timer was forgotten.');
  const viewers = world.lastViews.filter(({ room }) => room.id === header.id);
  const calm = log[viewers[0]?.lastSeq];
  if (!calm || calm.status === 'finished') return;
  const { seats } = calm.fields;
  const online = viewers.flatMap(({ seat }) => seat ?? []);
  ok(!online.some((n) => seats[n].away || seats[n].bot), 'A player who is online is missed.');
  const people = [...seats.keys()].filter((n) => plays(seats[n]) && seats[n].owner);
  const lingers = (n) => game.leaveAfterMs && !online.includes(n) && !seats[n].bot;
  ok(!people.some(lingers), 'A player who has gone never lapsed.');
  const deserted = calm.status === 'playing' && people.length > 0 && online.length === 0;
  same(isPaused(calm), deserted, 'The clock does not go by who is online.');
}
