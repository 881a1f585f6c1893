import type { Item } from '../mario/items.js';
import type { Builder } from './builder.js';
import { BLOCK_HEIGHT, LEAP } from './things.js';

/**
 * A stretch of course that starts from ground and ends on ground, so that any may follow any.
 * A full jump clears six tiles or climbs four. No feature asks for more than five or three.
 */
export interface Feature {
  /** The most tiles that it takes. */
  width: number;
  /** The difficulties at which it appears. */
  between: [number, number];
  build(at: Builder): void;
}

const stroll: Feature = {
  width: 7,
  between: [0, 30],
  build(at) {
    at.coins(1, 1, 5, 2);
    at.enemy('walker', 1, 0, 5);
    at.ground(7);
  },
};

const patrol: Feature = {
  width: 9,
  between: [10, 100],
  build(at) {
    for (let n = at.scaled(2, 3); n > 0; n--) {
      if (at.dice.chance(at.scaled(0, 50))) at.enemy('hopper', n, 0, 4, 2);
      else at.enemy('walker', n, 0, 4);
    }
    at.ledge(3, 3, 3);
    at.coins(3, 3, 3);
    at.ground(9);
  },
};

const pit: Feature = {
  width: 9,
  between: [0, 100],
  build(at) {
    const tiles = at.scaled(2, 4) + at.dice.roll(0, 1);
    at.ground(1);
    at.coins(0, 1, tiles, 2);
    at.gap(tiles);
    at.climb(at.dice.roll(-1, tiles < 4 ? 1 : 0));
    at.ground(3);
  },
};

const terrace: Feature = {
  width: 6,
  between: [0, 100],
  build(at) {
    at.climb(at.height > 3 ? -2 : at.dice.roll(1, 2));
    if (at.dice.chance(at.scaled(30, 100))) at.enemy('walker', 2, 0, 3);
    else at.coins(2, 0, 3);
    at.ground(6);
  },
};

const gallery: Feature = {
  width: 9,
  between: [0, 70],
  build(at) {
    for (const ahead of [2, 4, 6]) at.brick(ahead, BLOCK_HEIGHT);
    for (const ahead of [3, 5]) at.block(ahead, null);
    at.coins(3, BLOCK_HEIGHT + 1, 3);
    at.enemy('walker', 1, 0, 6);
    at.ground(9);
  },
};

const pen: Feature = {
  width: 11,
  between: [5, 100],
  build(at) {
    const wall = at.scaled(1, 2);
    for (let up = 0; up < wall; up++) at.brick(1, up);
    for (let up = 0; up <= wall; up++) at.brick(8, up);
    at.enemy('walker', 2, 0, 5);
    if (at.difficulty > 30) at.enemy('hopper', 2, 0, 5, 2);
    at.coins(3, wall + 1, 4, 1);
    at.ground(11);
  },
};

const swarm: Feature = {
  width: 11,
  between: [8, 100],
  build(at) {
    at.enemy('flyer', 1, 0, 3, 3);
    at.enemy('flyer', 6, 0, 3, 3);
    if (at.difficulty > 50) at.enemy('flyer', 2, 3, 6, 1);
    at.coins(4, 4, 3);
    at.ground(11);
  },
};

const ramp: Feature = {
  width: 14,
  between: [12, 100],
  build(at) {
    const tiles = at.scaled(3, 5);
    at.ground(1);
    for (const up of [1, 2, 3]) at.ground(2, up);
    at.coins(0, 4, tiles, 2);
    at.gap(tiles);
    at.ground(2);
  },
};

const bridge: Feature = {
  width: 18,
  between: [6, 100],
  build(at) {
    const span = at.scaled(4, 2);
    const jump = at.scaled(2, 3);
    at.ground(1);
    for (const up of [1, at.dice.roll(1, 3)]) {
      at.ledge(jump, up, span);
      at.coins(jump, up, span);
      at.gap(jump + span);
    }
    at.gap(jump);
    at.ground(2);
  },
};

const pillars: Feature = {
  width: 18,
  between: [25, 100],
  build(at) {
    at.ground(1);
    for (let n = 0; n < 2; n++) {
      const up = at.dice.roll(0, 2);
      at.gap(3);
      at.coins(0, up + 1, 2);
      at.ground(at.scaled(3, 2), up);
    }
    at.gap(3);
    at.ground(2);
  },
};

const guardedPit: Feature = {
  width: 10,
  between: [35, 100],
  build(at) {
    at.ground(2);
    at.enemy('flyer', 1, -1, 1, 5);
    at.coins(1, 3, 2);
    at.gap(at.scaled(3, 5));
    at.ground(3);
  },
};

const gauntlet: Feature = {
  width: 19,
  between: [55, 100],
  build(at) {
    at.ground(2);
    at.gap(4);
    at.ledge(0, 1, 7);
    at.enemy('hopper', 2, 1, 3, 2);
    at.enemy('flyer', 1, 4, 5, 1);
    at.coins(2, 2, 3, 1);
    at.gap(11);
    at.ground(2);
  },
};

export const FEATURES = [
  stroll,
  patrol,
  pit,
  terrace,
  gallery,
  pen,
  swarm,
  ramp,
  bridge,
  pillars,
  guardedPit,
  gauntlet,
];

/** Nothing here can hurt. */
export function warmUp(at: Builder): void {
  at.coins(3, 0, 4);
  at.coins(10, 1, 5, 2);
  at.brick(18, BLOCK_HEIGHT);
  at.block(19, null);
  at.brick(20, BLOCK_HEIGHT);
  at.ground(at.room);
}

const SETTINGS: Partial<Record<Item, (at: Builder) => void>> = {
  // A star lasts one second, so it comes with something to spend it on.
  star(at) {
    at.prize(1, 0, 'star');
    for (const ahead of [4, 5, 6]) at.enemy('walker', ahead, 0, 1);
    at.ground(9);
  },
  life(at) {
    at.ledge(1, 3, 2);
    at.ledge(5, 6, 2);
    at.prize(6, 6, 'life');
    at.ground(8);
  },
};

export function offer(at: Builder, item: Item): void {
  (SETTINGS[item] ?? inBlock)(at, item);
}

function inBlock(at: Builder, item: Item): void {
  at.block(1, item);
  at.ground(LEAP.tiles + 3);
}
