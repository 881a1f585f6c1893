import { ParlourError } from '../../../shared/protocol/errors.js';

const PATIENCE_MS = 1200;

/** One connection to one server. It notes all that it is told, for the checks at the end. */
class Visit {
  open = true;
  /** By room: the last `seq` and state that it was told of. */
  views = new Map();

  constructor(world, server, owner) {
    Object.assign(this, { world, server, owner });
  }

  get connected() {
    return this.open && this.server.alive;
  }

  async enter(arrive) {
    let answer;
    await arrive((joined, room) => {
      answer = joined;
      if (!this.open) return room.audience.remove(this);
      const { id, seq, status, state, seats, next } = joined.room;
      this.#see({ roomId: id, seq, status, state, seats, next });
      if (joined.room.status !== 'waiting' && joined.seat !== null) {
        this.world.seatings.push({ roomId: id, seat: joined.seat, owner: this.owner });
      }
    });
    return answer;
  }

  send({ event, json }) {
    if (event !== 'room:update') return;
    const update = JSON.parse(json);
    const before = this.views.get(update.roomId)?.seq;
    this.world.demand(update.seq === before + 1, `Update ${update.seq} came after ${before}.`);
    this.#see(update);
  }

  answered({ roomId, id }, seq) {
    this.world.demand(this.world.wasStored(roomId, seq), `${id} was answered before its commit.`);
    this.world.answers.push({ roomId, tag: id, seq });
  }

  drop() {
    this.open = false;
    for (const room of this.server.rooms.loaded.values()) room.audience.remove(this);
  }

  #see(view) {
    const { roomId, seq } = view;
    this.world.demand(this.world.wasStored(roomId, seq), `${seq} was shown before its commit.`);
    this.world.sightings.push(view);
    this.views.set(roomId, { ...this.views.get(roomId), ...view });
  }
}

/** A client that resends, and moves to another server, until it has an answer. */
export class Person {
  visit = null;

  constructor(world, owner) {
    Object.assign(this, { world, owner });
  }

  /** The answer, or the refusal. */
  async ask(name, request) {
    const { world } = this;
    for (;;) {
      if (!this.visit?.connected || world.fault('reconnect', 3)) this.#reconnect();
      const answer = await new Promise((resolve) => {
        world.clock.after(PATIENCE_MS, () => resolve(null));
        this.#send(this.visit, name, request, resolve);
      });
      if (answer && answer.code !== 'UNAVAILABLE') return answer;
      await world.clock.sleep(world.dice.roll(10, 200));
    }
  }

  /** Keeps up with a room, joining again if need be, and does `step` until it is `done`. */
  async stay(roomId, as, done, step = () => undefined) {
    for (;;) {
      const view = this.visit?.connected && this.visit.views.get(roomId);
      if (view && done(view)) return view;
      if (view) step(view);
      else if ((await this.ask('join', { roomId, as })).code === 'ROOM_FULL') as = 'spectator';
      await this.world.clock.sleep(this.world.dice.roll(20, 300));
    }
  }

  #reconnect() {
    const { world, visit: old } = this;
    // The server notices only later that the old connection has gone.
    if (old) old.server.time.after(world.dice.roll(0, 2000), () => old.drop());
    this.visit = new Visit(world, world.pick(world.servers), this.owner);
  }

  #send(visit, name, request, resolve) {
    const { world } = this;
    const serve = async () => {
      const answer = await visit.server[name](visit, request).then(
        (value) => ({ value }),
        (error) => {
          if (!(error instanceof ParlourError)) world.problems.push(error);
          return { code: error.code };
        },
      );
      world.transmit('answer', () => resolve(answer));
    };
    world.transmit('request', () => visit.server.time.soon(serve));
  }
}
