// What people do in rooms with `minSeats`. A person's name is their `owner`.

const CROWD = { min: 2, max: 4 };
/** A game that outlasts the run. */
const ENDLESS = { actMs: 600_000 };

const seatIn = (roomId) => ({ roomId, as: 'player' });
const sit = (person, roomId) => person.ask('join', seatIn(roomId));
const seatOf = ({ seats }, { owner }) => seats.findIndex((seat) => seat?.name === owner);

function cheer(person, roomId) {
  const tag = person.world.newTag();
  return person.ask('act', { roomId, id: tag, action: { type: 'cheer', tag } });
}

async function succeeds(person, name, request) {
  const { value, code } = await person.ask(name, request);
  person.world.demand(!code, `${person.owner}'s ${name} was refused: ${code}.`);
  return value;
}

/** A room whose host has no seat, and in which the guests have sat down. */
async function gather(host, guests, game, options) {
  const { header } = await succeeds(host, 'create', { game, options, code: true });
  await Promise.all(guests.map((guest) => succeeds(guest, 'join', seatIn(header.id))));
  return header.id;
}

async function remove(host, view, seat) {
  const { id: roomId, seq: after, seats } = view;
  const removal = { roomId, seat, by: host.owner, name: seats[seat].name };
  host.world.removals.push(removal);
  const answer = await host.ask('remove', { roomId, seat, after });
  removal.seq = answer.value;
  return answer;
}

/** Whoever is told that they have a seat is in the game, and whoever is refused is not. */
export async function startAgainstJoin([host, ann, bo, late]) {
  const { world } = host;
  const roomId = await gather(host, [ann, bo], 'troupe-closed');
  const [, { code }] = await Promise.all([succeeds(host, 'start', { roomId }), sit(late, roomId)]);
  const view = await host.stay(roomId, 'spectator', ({ status }) => status !== 'waiting');
  const plays = view.state.cast.includes(late.owner);
  world.count(plays ? 'join before start' : 'start before join');
  world.demand(code === (plays ? undefined : 'ROOM_FULL'), `A join at the start gave ${code}.`);
}

/** The action is stored ahead of the removal, or is refused and never stored. */
export async function removalAgainstAction([host, ann, bo]) {
  const { world } = host;
  const roomId = await gather(host, [ann, bo], 'troupe-patient', ENDLESS);
  await succeeds(host, 'start', { roomId });
  const view = await host.stay(roomId, 'spectator', ({ status }) => status === 'playing');
  const seat = seatOf(view, bo);
  const [removal, action] = await Promise.all([remove(host, view, seat), cheer(bo, roomId)]);
  world.count(action.code ? 'removal before action' : 'action before removal');
  const { state } = await host.stay(roomId, 'spectator', ({ seq }) => seq >= removal.value);
  const fair = state.cheered.includes(seat)
    ? action.value < removal.value
    : action.code === 'NOT_SEATED';
  world.demand(fair, `An action at a removal gave ${JSON.stringify([action, removal])}.`);
  const { code } = await sit(bo, roomId);
  world.demand(code === 'FORBIDDEN', `A removed player's return gave ${code}.`);
}

/** The start closes a gap, so the seat that the host has named may be another's by then. */
export async function removalAgainstStart([host, ...guests]) {
  const roomId = await gather(host, guests, 'troupe-closed', { min: 1 });
  const seated =
    (count) =>
    ({ seats }) =>
      seats.filter(Boolean).length === count;
  await remove(host, await host.stay(roomId, 'spectator', seated(3)), 0);
  const view = await host.stay(roomId, 'spectator', seated(2));
  const [, { code }] = await Promise.all([
    succeeds(host, 'start', { roomId }),
    remove(host, view, 1),
  ]);
  if (code === 'STALE') host.world.count('stale removal');
}

/** One of the two gets it, whether the room waits or runs. */
export async function lastSeat([host, ann, ...rivals]) {
  const { world } = host;
  const roomId = await gather(host, [ann], 'troupe-patient', { ...ENDLESS, min: 1, max: 2 });
  if (world.dice.chance(50)) await succeeds(host, 'start', { roomId });
  const answers = await Promise.all(rivals.map((rival) => sit(rival, roomId)));
  const outcomes = answers.map(({ code, value }) => code ?? value.seat).sort();
  world.demand(outcomes.join() === '1,ROOM_FULL', `The last seat gave ${outcomes}.`);
  const [first, second] = rivals.map(({ visit }) => visit.server);
  if (first !== second) world.count('last seat on two servers');
}

/** Everyone goes offline, and one comes back after the clock has stopped. */
export async function interval([host, ann, bo]) {
  const roomId = await gather(host, [ann, bo], 'troupe-patient', { acts: 3, actMs: 6000 });
  await succeeds(host, 'start', { roomId });
  for (const { visit } of [ann, bo]) visit.close();
  const stopped = ({ clock, status }) => clock?.stoppedAt !== undefined || status === 'finished';
  await host.stay(roomId, 'spectator', stopped);
  await ann.stay(roomId, 'returning', ({ status }) => status === 'finished');
}

/** Each is something that anyone may try at any moment, with its chance in percent. */
const DEEDS = [
  [40, (person, { id }) => cheer(person, id)],
  [15, (person, { id }) => sit(person, id)],
  [15, (person, { id }) => person.ask('start', { roomId: id })],
  [15, (person, { id, status }) => status === 'finished' && person.ask('rematch', { roomId: id })],
  [3, (person, { id }) => person.ask('leave', { roomId: id })],
  [3, (person, view) => removeAny(person, view, [seatOf(view, person)])],
  [6, (person, view) => removeAny(person, view, [...view.seats.keys()])],
  [
    30,
    (person, { id, seq, seats }) => {
      const seat = person.world.pick([...seats.keys()]);
      return person.ask('bot', { roomId: id, seat, level: 'easy', after: seq });
    },
  ],
];

function removeAny(person, view, seats) {
  const seat = person.world.pick(seats);
  return view.seats[seat] && remove(person, view, seat);
}

/** Does whatever comes to mind while the storm lasts, goes offline now and then, and follows rematches. */
async function mingle(person, roomId, as) {
  const { world } = person;
  const { clock, dice } = world;
  const pending = [];
  const tryThings = (view) => {
    for (const [percent, deed] of DEEDS) if (dice.chance(percent)) pending.push(deed(person, view));
  };
  while (world.stormy) {
    const until = clock.now + dice.roll(500, 8000);
    const done = (view) => view.next || clock.now > until || !world.stormy;
    const { next } = await person.stay(roomId, as, done, tryThings);
    if (next) roomId = next;
    else if (world.stormy) {
      await Promise.all(pending);
      person.visit.close();
      await clock.sleep(dice.roll(200, 6000));
    }
  }
  await Promise.all(pending);
  if (dice.chance(70)) await person.stay(roomId, 'returning', () => true);
}

export async function party([host, ...guests]) {
  const { world } = host;
  const game = world.pick(['troupe', 'troupe', 'troupe-patient']);
  const roomId = await gather(host, [], game, { ...CROWD, acts: world.dice.roll(3, 12) });
  await Promise.all([
    mingle(host, roomId, world.pick(['player', 'spectator'])),
    ...guests.map((guest) => mingle(guest, roomId, 'player')),
  ]);
}

/** A quick match has no host. */
export async function stranger(person) {
  const { room } = await succeeds(person, 'match', { game: 'troupe', options: CROWD });
  await mingle(person, room.id, 'player');
}
