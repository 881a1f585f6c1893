import { isDeepStrictEqual } from 'node:util';
import { NOBODY, together } from '../../../server/rooms/peers.js';

/** For this long, the others count the viewers of a server that has died. */
const EXPIRY_MS = 3000;

/** Hints between servers, which are lost, repeated and reordered, and word of who is where. */
export class UnreliablePeers {
  lagMs = 300;
  pollMs = 1000;
  #listeners = new Map();
  #here = new Map();
  #inDoubt = false;
  /** The others take its viewers for gone. */
  #unheard = false;

  constructor(world, time) {
    Object.assign(this, { world, time });
    world.peers.add(this);
  }

  follow(roomId, listener) {
    this.#listeners.set(roomId, listener);
    this.#reread(roomId);
    return () => this.#listeners.delete(roomId);
  }

  publish(append) {
    for (const other of this.#others) {
      this.world.transmit('hint', () =>
        other.time.soon(() => other.#listeners.get(append.roomId)?.append(append)),
      );
    }
  }

  /** Signals leave no trace in a log, so nobody here sends any. */
  signal() {
    throw new Error('A signal was sent.');
  }

  attend(roomId, occupancy) {
    if (isDeepStrictEqual(occupancy, this.#here.get(roomId) ?? NOBODY)) return;
    this.#here.set(roomId, occupancy);
    for (const other of this.#others) other.#reread(roomId);
  }

  async occupancy(roomIds) {
    const unknown = this.#inDoubt || this.world.fault('unknown occupancy', 10);
    return unknown ? null : roomIds.map((roomId) => this.#elsewhere(roomId));
  }

  /** As when this server alone cannot reach Redis. */
  async loseTouch(ms) {
    if (this.#inDoubt) return;
    for (const lost of [true, false]) {
      this.#inDoubt = this.#unheard = lost;
      this.#tellEveryone();
      if (lost) await this.world.clock.sleep(ms);
    }
  }

  async expire() {
    await this.world.clock.sleep(this.world.dice.roll(0, EXPIRY_MS));
    this.world.peers.delete(this);
    this.#tellEveryone();
  }

  get #others() {
    return [...this.world.peers].filter((peers) => peers !== this);
  }

  #elsewhere(roomId) {
    return this.#others
      .map((other) => (!other.#unheard && other.#here.get(roomId)) || NOBODY)
      .reduce(together, NOBODY);
  }

  #tellEveryone() {
    for (const peers of this.world.peers) {
      for (const roomId of peers.#listeners.keys()) peers.#reread(roomId);
    }
  }

  #reread(roomId) {
    const { world } = this;
    this.time.after(world.dice.roll(1, world.fault('slow occupancy', 10) ? 500 : 15), () =>
      this.#listeners.get(roomId)?.occupancy(this.#inDoubt ? null : this.#elsewhere(roomId)),
    );
  }
}
