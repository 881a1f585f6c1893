/**
 * The artwork as plain data, which SVG and a canvas's `Path2D` can both draw. Everything faces
 * right and stands on its origin: x = 0 is its middle, y = 0 its foot, and up is negative.
 */
import type { Item } from '../../../../shared/games/mario/items.js';
import type { Power, Projectile } from '../../../../shared/games/mario/powers.js';

export interface Shape {
  d: string;
  fill: string;
}

export interface Point {
  x: number;
  y: number;
}

/** `shapes` go from back to front. */
export interface Sprite {
  width: number;
  height: number;
  shapes: Shape[];
}

/** A walk cycle turns each leg about its hip. */
export interface Leg {
  hip: Point;
  shapes: Shape[];
}

/** Draw the far leg, the near leg, and then the body. */
export interface Figure extends Sprite {
  legs: [far: Leg, near: Leg];
}

const INK = '#2b2533';
const SKIN = '#f0bf94';
const CREAM = '#fff3dc';
const GOLD = '#f6c344';
const LEAF = '#4f9d5d';

export const shape = (fill: string, d: string): Shape => ({ d, fill });

export const oval = (x: number, y: number, rx: number, ry = rx): string =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0z`;

function bootedLeg(x: number, length: number, trousers: string, boot: string): Leg {
  return {
    hip: { x, y: -length },
    shapes: [
      shape(trousers, `M${x - 2.3} ${-length - 2}h4.6V-3h-4.6z`),
      shape(boot, `M${x - 2.8} -4.5h5.4v1.2q3.6 0 3.6 3.3h-9z`),
    ],
  };
}

interface Outfit {
  legs: number;
  torso: number;
  coat: string;
  shade: string;
  scarf: string;
  /** Gets the height of the brow. */
  hat: (y: number) => Shape[];
}

function hero({ legs, torso, coat, shade, scarf, hat }: Outfit): Figure {
  const neck = -legs - torso;
  const face = neck - 7;
  return {
    width: 22,
    height: legs + torso + 22,
    legs: [bootedLeg(2.6, legs, '#4b4a6b', '#6b4229'), bootedLeg(-3.4, legs, '#5f5e86', '#8a5636')],
    shapes: [
      shape(scarf, `M-4 ${neck - 1}q-6-1-11 2l2.4 1.4-1.4 2.8q5-3.6 10-2.6z`),
      shape(
        coat,
        `M-6 ${neck}h12q2.6 ${torso / 2} 2.6 ${torso}q-8.6 2.4-17.2 0q0 ${-torso / 2} 2.6 ${-torso}z`,
      ),
      shape(CREAM, oval(4.4, neck + torso * 0.45, 0.8) + oval(4.9, neck + torso * 0.78, 0.8)),
      shape(SKIN, oval(-2.2, neck + torso * 0.6 + 2.6, 2.1)),
      shape(shade, `M-4.4 ${neck + 4}a2.2 2.2 0 0 1 4.4 0V${neck + torso * 0.6 + 1.8}h-4.4z`),
      shape(SKIN, oval(0.6, face, 9, 8)),
      shape('#7a4a2b', `M-8.4 ${face - 4}h5.4q0 4-2.4 5.4l-1 3.4q-3.6-3.4-2-8.8z`),
      shape('#ec9a83', oval(-0.6, face + 3, 1.8, 1.2)),
      shape(INK, oval(2, face + 0.2, 1, 1.4) + oval(6.8, face + 0.2, 1, 1.4)),
      shape('#a34d3f', `M2.8 ${face + 3.2}h3.4a1.7 1.7 0 0 1-3.4 0z`),
      shape(
        scarf,
        `M-6 ${neck - 1.4}q6.4 2.4 12.6 0a1.7 1.7 0 0 1 0 3.4q-6.2 2.2-12.6 0a1.7 1.7 0 0 1 0-3.4z`,
      ),
      ...hat(face - 3),
    ],
  };
}

const hatBand = (y: number): string =>
  `M-7.6 ${y - 3.4}h16.2a1.8 1.8 0 0 1 0 3.6h-16.2a1.8 1.8 0 0 1 0-3.6z`;

const TALL = { legs: 14, torso: 18 };

export const HERO: Record<Power, Figure> = {
  small: hero({
    legs: 7,
    torso: 11,
    coat: '#2f9c8f',
    shade: '#217a70',
    scarf: GOLD,
    hat: (y) => [
      shape(GOLD, oval(-1, y - 10, 2.4)),
      shape('#2f9c8f', `M-8 ${y - 2}c0-9.6 17-9.6 17 0z`),
      shape('#217a70', hatBand(y)),
    ],
  }),
  mushroom: hero({
    ...TALL,
    coat: '#2f9c8f',
    shade: '#217a70',
    scarf: GOLD,
    hat: (y) => [
      shape('#e9d2a6', oval(0.5, y - 1.6, 12.5, 2)),
      shape('#b06f38', `M-13 ${y - 2}c1-13.4 26-13.4 27 0q-13.5-2.4-27 0z`),
      shape('#d09358', `M-8 ${y - 6}q3-4.6 9-4.4q-5 1.4-9 4.4z`),
    ],
  }),
  fire: hero({
    ...TALL,
    coat: '#e8672f',
    shade: '#bd481c',
    scarf: '#ffd98a',
    hat: (y) => [
      shape(
        '#e8672f',
        `M-8 ${y - 2}q-3-5-1.6-9.4q1.6 2.4 4 2.4q-.6-4.6 2.6-7.4q.6 3.6 4.6 4.8q7.4 2.2 7.4 9.6z`,
      ),
      shape(GOLD, `M-3.6 ${y - 2}q-1-4 2-7.4q.8 2.4 3.4 3.2q3 1.2 3 4.2z`),
      shape('#bd481c', hatBand(y)),
    ],
  }),
  ice: hero({
    ...TALL,
    coat: '#4f9fe0',
    shade: '#3379b8',
    scarf: '#c9ecff',
    hat: (y) => [
      shape('#7fc8f2', `M-8 ${y - 2}l-1.4-9 5.6 3.4 4.3-8 4.3 8 5.6-3.4-1.4 9z`),
      shape('#d9f3ff', `M.5 ${y - 15.6}l2.6 8.6-2.6 5-2.6-5z`),
      shape('#3379b8', hatBand(y)),
    ],
  }),
};

function birdLeg(x: number, fill: string): Leg {
  const d = `M${x - 1.3} -17h2.6V-2.6q6 0 6.4 2.6h-11q0-2 2-2.6z`;
  return { hip: { x, y: -15 }, shapes: [shape(fill, d)] };
}

/** A running bird. Draw its rider after it, without the far leg and with the hips on `saddle`. */
export const MOUNT: Figure & { saddle: Point } = {
  width: 52,
  height: 54,
  saddle: { x: -4, y: -30 },
  legs: [birdLeg(3, '#c9822b'), birdLeg(-6, '#eba13c')],
  shapes: [
    shape('#e2709a', 'M-14-25q-10 0-13-11q7 0 14 6zM-14-19q-9 3-15-5q7-2 14 0z'),
    shape('#e2709a', 'M17-47q-6-2-6-7q6 0 9 6zM19-47q-2-5 1-8q3 3 2 8z'),
    shape('#8d72d1', 'M-18-23c0-11 16-10 25-8q6 0 6-11h10c0 12-2 30-24 30c-10 0-17-4-17-11z'),
    shape('#c9b8f2', 'M22.4-35c-1.4 10-6 21-19 22.8c9-5 14-12 15-22.8q2-2 4 0z'),
    shape('#eba13c', 'M24-45q6 .6 8 4q-4 2.4-8 1.6z'),
    shape('#8d72d1', oval(19, -43, 6.6, 6)),
    shape(CREAM, oval(21, -44, 2.3)),
    shape(INK, oval(21.6, -44, 1.2)),
    shape('#7257b8', 'M-14-23q10-3 19-1c-1 9-14 10-19 1z'),
    shape(GOLD, 'M-12-31q8-2.6 16-.6q0 7-8 7t-8-6.4z'),
  ],
};

const STEM = shape(LEAF, 'M-1.2-13h2.4V0h-2.4zM0 0q-9 0-10-8q8 0 10 8zM0 0q9 0 10-8q-8 0-10 8z');

const item = (...shapes: Shape[]): Sprite => ({ width: 28, height: 28, shapes });

export const ITEM_ART: Record<Item, Sprite> = {
  mushroom: item(
    shape('#e9d2a6', 'M-4-15h8q1 6 3 11q1 4-7 4t-7-4q2-5 3-11z'),
    shape('#c9a977', oval(0, -13.4, 12, 2.4)),
    shape('#b06f38', 'M-13.5-14c1-17 26-17 27 0q-13.5-2.4-27 0z'),
    shape('#d09358', 'M-9-18.5q3-6 10-6q-6 1.8-10 6z'),
  ),
  'fire-flower': item(
    STEM,
    shape('#e8672f', 'M0-9c-9 0-10-8-8-15l4 3.6q.6-4.6 4-7.6q3.4 3 4 7.6l4-3.6c2 7 1 15-8 15z'),
    shape(GOLD, 'M0-11c-6 0-4-6 0-10.5c4 4.5 6 10.5 0 10.5z'),
  ),
  'ice-flower': item(
    STEM,
    shape('#4f9fe0', 'M0-9l-7-3-4-10 7 2.4L0-28l4 8.4 7-2.4-4 10z'),
    shape(
      '#d9f3ff',
      'M0-24.5l2.8 7L0-11l-2.8-6.5zM-8.4-19.4l3.6 1.8 1.6 5-2.8-1.4zM8.4-19.4l-3.6 1.8-1.6 5 2.8-1.4z',
    ),
  ),
  star: item(
    shape('#eba13c', 'M0-28l4.2 9 9.8 1.2-7.2 6.8 1.9 9.8L0-6l-8.7 4.8 1.9-9.8-7.2-6.8 9.8-1.2z'),
    shape(
      '#ffdd6b',
      'M0-28v14.6l-4.2-5.6zM14-17.8L0-13.4l4.2-5.6zM8.7-1.2L0-13.4l6.8 2.4zM-8.7-1.2L0-13.4V-6zM-14-17.8l14 4.4-6.8 2.4z',
    ),
  ),
  yoshi: item(
    shape('#8d72d1', 'M0-27c6 0 10.5 10 10.5 17S6 0 0 0s-10.5-3-10.5-10S-6-27 0-27z'),
    shape(GOLD, 'M-10.2-13.5l5.1 3L0-14l5.1 3.5 5.1-3 .3 4-5.4 3.2L0-9.8l-5.1 3.5-5.4-3.2z'),
    shape('#c9b8f2', 'M-6.4-17q1.4-5.4 5-7q-2 3.4-5 7z'),
  ),
  life: item(
    shape('#e0506e', 'M0-1C-19-13-12-31 0-20.5C12-31 19-13 0-1z'),
    shape('#f7a6b6', 'M-9.6-16q0-5.4 5-5.2q-3.2 1.8-5 5.2z'),
  ),
};

export const COIN: Sprite = {
  width: 20,
  height: 20,
  shapes: [
    shape('#d8962b', oval(0, -10, 10)),
    shape(GOLD, oval(0, -10, 7.8)),
    shape('#d8962b', 'M0-15q1 4 5 5q-4 1-5 5q-1-4-5-5q4-1 5-5z'),
  ],
};

export const PROJECTILE_ART: Record<Projectile, Sprite> = {
  fire: {
    width: 20,
    height: 12,
    shapes: [
      shape('#e8672f', 'M4-12a6 6 0 0 1 0 12q-6 0-11-3l4-1-7-2.4 7-1.6-3-2.4q5-1.6 10-1.6z'),
      shape('#ffdd6b', 'M4.4-9.2a3.2 3.2 0 0 1 0 6.4q-3.4 0-7-3.2q3.6-3.2 7-3.2z'),
    ],
  },
  ice: {
    width: 20,
    height: 12,
    shapes: [shape('#4f9fe0', 'M10-6L2 0l-12-6 12-6z'), shape('#d9f3ff', 'M8-6H-6l8-4.2z')],
  },
};
