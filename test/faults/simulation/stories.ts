import { GAMES } from '../caravan.js';
import * as group from './group-stories.js';
import { Person } from './person.js';

// What people do. Each story ends only if the server gets its games to their end.

const anyGame = (world) => world.pick([...GAMES.keys()]);
const finished = ({ status }) => status === 'finished';

async function play(person, roomId) {
  const { world } = person;
  const pending = [];
  const move = (type) => {
    const tag = world.newTag();
    return { roomId, id: tag, action: { type, tag } };
  };
  await person.stay(roomId, 'player', finished, ({ seq, status }) => {
    if (status !== 'playing') return;
    if (world.dice.chance(12)) {
      const cheers = Array.from({ length: world.dice.roll(2, 5) }, () => move('cheer'));
      pending.push(person.actInOrder(cheers));
    } else if (world.dice.chance(8)) {
      pending.push(person.ask('history', { roomId, after: seq - world.dice.roll(0, 10) }));
    } else {
      const after = world.dice.chance(30) ? seq : undefined;
      pending.push(person.ask('act', { ...move(world.pick(['pass', 'cheer'])), after }));
    }
  });
  await Promise.all(pending);
}

async function playTwice(person, roomId) {
  await play(person, roomId);
  const { code } = await person.ask('rematch', { roomId });
  person.world.demand([undefined, 'NOT_SEATED'].includes(code), `A rematch was refused: ${code}.`);
  const { next } = await person.stay(roomId, 'returning', (view) => view.next);
  await play(person, next);
}

function playThroughFailovers(person, roomId) {
  person.world.failover.roomId = roomId;
  return play(person, roomId);
}

async function inNewRoom(people, request, visit) {
  const [first] = people;
  const { value } = await first.ask('create', { game: anyGame(first.world), ...request });
  await Promise.all(people.map((person) => visit(person, value.header.id)));
}

/** Asks again while waiting, as someone whose seat was freed has to. */
async function quickMatch(person, game) {
  const { world } = person;
  for (let tries = 0; tries < 8; tries++) {
    const { value } = await person.ask('match', { game });
    if (value.room.status !== 'waiting') {
      world.count('match');
      return play(person, value.room.id);
    }
    await world.clock.sleep(100);
    const view = person.visit.view(value.room.id);
    if (view && view.status !== 'waiting') return play(person, value.room.id);
  }
}

export function startStories(world) {
  const everyone = [];
  const people = (count) =>
    Array.from({ length: count }, () => {
      everyone.push(new Person(world, `owner ${everyone.length}`));
      return everyone.at(-1);
    });
  const sought = anyGame(world);
  const stories = [
    inNewRoom(people(4), {}, playTwice),
    inNewRoom(people(3), { options: { runners: 3 } }, playTwice),
    inNewRoom(people(2), { open: true }, playTwice),
    inNewRoom(people(1), { bots: { 1: 'easy' } }, playTwice),
    inNewRoom(people(3), { options: { legs: 30 } }, playThroughFailovers),
    // Nobody joins this one, so its timers depend on the sweep.
    inNewRoom(people(1), { open: true, options: { legs: 2, legMs: 4000 } }, () => undefined),
    ...people(4).map((person) => quickMatch(person, sought)),
    group.startAgainstJoin(people(4)),
    group.removalAgainstAction(people(3)),
    group.removalAgainstStart(people(4)),
    group.lastSeat(people(4)),
    group.interval(people(3)),
    group.party(people(6)),
    ...people(4).map((person) => group.stranger(person)),
  ];
  return { everyone, ended: Promise.all(stories) };
}
