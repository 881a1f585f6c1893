import { ParlourError } from '../../shared/protocol/errors.js';
import type { Room, Signal, Update } from '../../shared/protocol/index.js';
import { gameTime } from '../../shared/room/clock.js';
import { ignore } from './abort.js';
import { ActionLine } from './action-line.js';
import { Emitter } from './emitter.js';
import type { Claim, Feed, Place, Sight } from './feed.js';
import type { Places } from './places.js';
import { Prediction } from './prediction.js';

/** What is one `LiveRoom`'s own: its listeners, its actions, its role, and its end. */
export class Handle {
  readonly changes = new Emitter();
  readonly updates = new Emitter<Update>();
  readonly signals = new Emitter<Signal>();
  readonly prediction = new Prediction(this, () => {
    const { room } = this.sight;
    this.#renewed = { of: room, copy: { ...room } };
    this.changes.emit();
  });
  readonly actions = new ActionLine(
    () => this.feed.link,
    () => (this.#sitting.size > 0 ? this.#sat.next() : this.feed.obstacle),
    this.prediction,
  );
  readonly #ending = new AbortController();
  readonly #sitting = new Set<Claim>();
  readonly #sat = new Emitter();
  #place: Place;
  #unfollow: (() => void)[] = [];
  #end: { reason: ParlourError; sight: Sight } | null = null;
  /** A snapshot is new after every change, even one of the prediction alone. */
  #renewed: { of: Room; copy: Room } | null = null;

  constructor(
    private readonly places: Places,
    place: Place,
  ) {
    this.#place = place;
    this.#follow();
  }

  get feed(): Feed {
    return this.#place.feed;
  }

  get sight(): Sight {
    return this.#end?.sight ?? this.feed.sight;
  }

  get snapshot(): Room {
    const { room } = this.sight;
    return this.#renewed?.of === room ? this.#renewed.copy : room;
  }

  get ended(): ParlourError | null {
    return this.#end?.reason ?? null;
  }

  now(): number {
    return gameTime(this.sight.room, this.feed.link.clock.now());
  }

  /** Joins anew as a player, and then gives up the old place. */
  async sit(name?: string): Promise<void> {
    const claim: Claim = { role: 'player', name, keepSeat: false };
    this.#sitting.add(claim);
    try {
      await this.#moveTo(
        await this.places.join(this.feed.roomId, claim, this.#ending.signal, this.#place),
      );
    } finally {
      this.#sitting.delete(claim);
      this.#sat.emit();
    }
  }

  async leave(keepSeat: boolean): Promise<void> {
    if (this.#end) return;
    const { feed, claim } = this.#place;
    // Whoever only watches must not free a seat that the token has through another handle.
    claim.keepSeat = keepSeat || this.sight.seat === null;
    for (const pending of this.#sitting) pending.keepSeat = keepSeat;
    const left = feed.release(claim);
    this.#finish(new ParlourError('NOT_FOUND', 'You have left this room.'));
    await left;
  }

  async #moveTo(place: Place): Promise<void> {
    const { feed, claim } = place;
    // Another connection may not yet have heard what this handle has shown.
    while (lags(feed.sight, this.sight)) await feed.changes.next();
    if (this.#end) return feed.release(claim);

    const old = this.#place;
    claim.name ??= old.claim.name;
    this.#place = place;
    old.claim.keepSeat = true;
    old.feed.release(old.claim).catch(ignore);
    if (feed === old.feed) return;
    this.prediction.hear('unknown');
    this.#follow();
  }

  #follow(): void {
    for (const stop of this.#unfollow) stop();
    const onChange = (): void => {
      const { ended } = this.#place.claim;
      if (ended) this.#finish(ended);
      else this.changes.emit();
    };
    const { changes, steps, updates, signals } = this.feed;
    this.#unfollow = [
      changes.on(onChange),
      steps.on((step) => this.prediction.hear(step)),
      updates.on((update) => this.updates.emit(update)),
      signals.on((signal) => this.signals.emit(signal)),
    ];
    onChange();
  }

  #finish(reason: ParlourError): void {
    const { sight } = this;
    this.#end = { reason, sight: { ...sight, room: { ...sight.room }, connected: false } };
    for (const stop of this.#unfollow) stop();
    this.prediction.end();
    this.#ending.abort(reason);
    this.changes.emit();
  }
}

const lags = (a: Sight, b: Sight): boolean => a.connected && b.connected && a.room.seq < b.room.seq;
