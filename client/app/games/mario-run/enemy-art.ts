import type { Enemy } from '../../../../shared/games/mario-run/things.js';
import { oval, shape, type Shape } from '../mario/art.js';

const INK = '#2b2533';

/** `limbs` flap or shuffle about the height `joint`, behind the body. */
export interface Creature {
  limbs: Shape[];
  joint: number;
  shapes: Shape[];
}

const glare = (x: number, y: number): Shape[] => [
  shape('#fffaf0', oval(x, y, 3.6)),
  shape(INK, oval(x + 1.2, y + 0.4, 1.7)),
  shape(INK, `M${x - 4.4} ${y - 5.4}l9 3.2-.6 1.8-9-3.2z`),
];

/** A beetle, a toad and a wasp, in the coordinates of the hero's artwork. */
export const ENEMY_ART: Record<Enemy['species'], Creature> = {
  walker: {
    joint: -7,
    limbs: [shape(INK, 'M-11-8h3v8h-5zM-3-8h3v8h-4zM5-8h3l2 8h-5z')],
    shapes: [
      shape('#46324f', oval(9, -12, 8, 7.4) + 'M13-17q5-2 4-10q5 7 0 14z'),
      shape('#b8324b', 'M-16-6c-2-27 26-27 24 0z'),
      shape('#e0607a', 'M-12-14q2-8 9-9q-6 3-9 9z'),
      shape('#7d2038', 'M-16-8.5H8V-5h-24z' + oval(-1, -16, 2.6) + oval(-7, -12, 1.8)),
      ...glare(11.5, -12),
    ],
  },
  hopper: {
    joint: -9,
    limbs: [shape('#56308f', 'M-12-10q-8 3-4 8l-2 2h12l-1-8zM6-9l1 9h9l-4-3v-6z')],
    shapes: [
      shape('#7d4bc2', 'M-14-8c-2-18 28-22 29-4q0 9-15 9t-14-5z' + oval(6, -21, 6)),
      shape('#e7d3ff', 'M0-3q1-7 15-8q-1 8-15 8z'),
      shape('#56308f', oval(-7, -15, 2) + oval(-3, -10, 1.4) + 'M4-12l11-1v1.6l-11 .6z'),
      ...glare(7, -21),
    ],
  },
  flyer: {
    joint: -19,
    limbs: [shape('#f4fbffd9', 'M0-18c-16-6-14-22-6-17q6 4 6 17c0-18 14-20 10-10q-3 7-10 10z')],
    shapes: [
      shape(INK, 'M-12-14l-8 4 9 2z'),
      shape('#f08c1e', oval(-2, -12, 12, 9.5)),
      shape(
        INK,
        'M-9-19.6l3.6-1.4q-2 9 0 18L-9-4.4q-2-7.6 0-15.2zM-2-21.5h3.6q-2 9.5 0 19H-2q-2-9.5 0-19z',
      ),
      shape('#46324f', oval(9, -13, 7.4)),
      ...glare(11, -13),
    ],
  },
};
