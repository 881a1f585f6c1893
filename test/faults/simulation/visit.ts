import { leaksIn } from '../caravan.js';
import { Follower } from '../follower.js';
import { afterPatch } from '../replay.js';

/** One connection to one server. It notes all that it is told, for the checks at the end. */
export class Visit {
  open = true;
  /** By room. */
  followers = new Map();
  /** The ids of the actions that came over this connection. */
  sent = new Set();

  constructor(world, server, owner, patches) {
    Object.assign(this, { world, server, owner, patches });
  }

  get connected() {
    return this.open && this.server.alive;
  }

  /** The room as it was last told. */
  view(roomId) {
    return this.followers.get(roomId)?.room;
  }

  async enter(as, arrive) {
    let answer;
    const welcome = (joined, room) => {
      answer = JSON.parse(JSON.stringify(joined));
      if (!this.open) return room.audience.remove(this);
      this.#noting(() => this.followers.set(room.id, new Follower(answer, this.#see)));
      if (joined.room.status !== 'waiting' && joined.seat !== null) {
        this.world.seatings.push({ roomId: room.id, seat: joined.seat, owner: this.owner });
      }
    };
    await arrive({ viewer: this, as, name: this.owner, patches: this.patches, welcome });
    return answer;
  }

  send({ event, json }) {
    if (event === 'room:presence') return;
    const { world } = this;
    const message = JSON.parse(json);
    world.count(event);
    world.demand(this.patches === (event !== 'room:update'), `${event} was not asked for.`);
    world.demand(!message.id || this.sent.has(message.id), `Another's ${message.id} was told.`);
    this.#noting(() => this.followers.get(message.roomId ?? message.room.id).take(event, message));
  }

  /** A page of history, in either form. */
  read(json) {
    const { world, owner } = this;
    const { updates, room, patches } = JSON.parse(json);
    let seat;
    const note = (step) => {
      const { id, roomId = id, seq, state } = step;
      world.count(room ? 'history in patches' : 'history in updates');
      world.readings.push({ roomId, seq, owner, state: JSON.stringify(state) });
      seat = state.seat;
      return step;
    };
    if (room) patches.reduce((before, patch) => note(afterPatch(before, patch)), note(room));
    else updates.forEach(note);
    world.demand(leaksIn(json, seat).length === 0, `History told seat ${seat} another's secret.`);
  }

  answered({ roomId, id }, seq) {
    this.world.demand(this.world.wasStored(roomId, seq), `${id} was answered before its commit.`);
    this.world.answers.push({ roomId, tag: id, seq });
  }

  /** The server's way to have a client join again. */
  drop() {
    this.world.count('dropped viewer');
    this.world.demand(!this.patches, 'A viewer was dropped that could have had a room:sync.');
    this.close();
  }

  close() {
    this.open = false;
    for (const room of this.server.rooms.loaded.values()) room.audience.remove(this);
  }

  #see = (sighting) => {
    const { roomId, seq } = sighting;
    this.world.demand(this.world.wasStored(roomId, seq), `${seq} was shown before its commit.`);
    this.world.sightings.push({ ...sighting, owner: this.owner });
  };

  /** The server would take what is thrown at it for a fault of the game's. */
  #noting(work) {
    try {
      work();
    } catch (error) {
      this.world.problems.push(error);
    }
  }
}
