import { KEY } from '../../../../shared/games/mario-run/keys.js';
import { FORGIVEN_TICKS } from '../../../../shared/games/mario-run/movement.js';
import type { World } from '../../../../shared/games/mario-run/world.js';

const DIRECTIONS = KEY.left | KEY.right;

const isAirborne = ({ footing, down }: World): boolean => footing < FORGIVEN_TICKS && down === 0;

/**
 * Which keys count in each tick. A jump that a pause broke off keeps its keys until he lands, or
 * until the player takes them over.
 */
export class Steering {
  #held: number;
  #carried: number;
  /** Each lasts a tick, so that a tap between two frames counts. */
  readonly #changes: number[] = [];

  constructor(from: World, held: number) {
    this.#held = held;
    this.#carried = from.keys & (DIRECTIONS | KEY.jump);
  }

  hold(keys: number): void {
    this.#changes.push(keys);
  }

  next(world: World): number {
    const held = this.#changes.shift() ?? this.#held;
    const letGo = this.#held & ~held;
    const steered = held & DIRECTIONS ? DIRECTIONS : 0;
    this.#carried = isAirborne(world) ? this.#carried & ~letGo & ~steered : 0;
    this.#held = held;
    return held | this.#carried;
  }
}
