/** How each tree looks when it is 100 units tall, with its foot at the origin and up negative. */
import type { TreeName } from '../../../../shared/games/orchard/rules.js';

export interface Species {
  bark: string;
  /** From the shade to the light. */
  greens: [string, string, string];
  trunk: string;
  /** Grows from the origin to (30, 0), and is turned and scaled into place. */
  limb: string;
  /** Foliage around the origin, with a radius of about 10. */
  tuft: string;
  leaf: string;
  fruit: { d: string; fill: string }[];
  /** The lowest and the highest branch, between which the others are spread. */
  lowest: Pose;
  highest: Pose;
  /** How much longer the middle branches are, which rounds the crown. */
  bulge: number;
  tuftScale: number;
}

interface Pose {
  /** Where it leaves the trunk. */
  height: number;
  /** In degrees above the horizontal. */
  angle: number;
  length: number;
}

export const SPECIES: Record<TreeName, Species> = {
  Pear: {
    bark: '#8b6b52',
    greens: ['#5f9640', '#8dbb55', '#c9e284'],
    trunk: 'M-4.5 1q2.5-3 2.4-14C-2.4-40-1-60-.3-90h.6C1.4-60 2-40 2.1-13q0 11 2.4 14z',
    limb: 'M0-1.4Q16 4 30-.3v.6Q15 6.4 0 1.4z',
    tuft: 'M0-12q4 2 4.6 5.4q4-.4 5.4 1q.6 3.6-1.2 6q1.6 2.4 1 5q-2.4 1.6-5 1.2Q3 10 0 10t-4.8-3.4q-2.6.4-5-1.2q-.6-2.6 1-5q-1.8-2.4-1.2-6q1.4-1.4 5.4-1Q-4-10 0-12z',
    leaf: 'M0 0c-3.4-1.6-2.8-5.6 0-8.4C2.8-5.6 3.4-1.6 0 0z',
    fruit: [
      { d: 'M-.25-2h.5v2.4h-.5z', fill: '#6b4a30' },
      {
        d: 'M0 0c1.8 0 1.2 2 2.4 3.4C4 5.4 2.6 7.6 0 7.6S-4 5.4-2.4 3.4C-1.2 2-1.8 0 0 0z',
        fill: '#f5cb45',
      },
      { d: 'M2.2 3.6C3.6 5.4 2.4 7.4 0 7.4q2.6-1.4 2.2-3.8z', fill: '#e89a3a' },
    ],
    lowest: { height: 20, angle: 34, length: 33 },
    highest: { height: 70, angle: 66, length: 15 },
    bulge: 2,
    tuftScale: 1.25,
  },
  Oak: {
    bark: '#6e4a2e',
    greens: ['#2c6542', '#478a54', '#86bd72'],
    trunk:
      'M-11 1q6-3 6.4-13q.6-12 .6-22q1-12 2.4-22q-1-12 1.2-32h.8q0 20 1.8 31q.4 13 1.8 23q0 12 .8 22Q5.4-2 11 1z',
    limb: 'M0-1.9l9 2 8-2.5 6 1.9 7 .2v.6l-7.2.3-5.8-1.2-8 3.2-9-.7zM16.4-1.8l4.6-4.6.5.4-3.5 4.8z',
    tuft: 'M-8 6a4.6 4.6 0 0 1-2.4-8.4a4.4 4.4 0 0 1 5.4-4.8a5.2 5.2 0 0 1 9.4-.4a4.4 4.4 0 0 1 6 5a4.6 4.6 0 0 1-2.6 8.6a5 5 0 0 1-7.8 1a5 5 0 0 1-8-1z',
    leaf: 'M0 0q-2.6-.8-1.3-2.3q-2.9-1.3-.5-2.7q-1.6-1.9.7-2q1.1-2.8 2.2 0q2.3.1.7 2q2.4 1.4-.5 2.7Q2.6-.8 0 0z',
    fruit: [
      { d: 'M-1.5 1.4h3c.2 2-.7 3-1.5 3.4c-.8-.4-1.7-1.4-1.5-3.4z', fill: '#d9a258' },
      { d: 'M-1.9 1.8a1.9 1.9 0 0 1 3.8 0z', fill: '#7d5330' },
    ],
    lowest: { height: 30, angle: 4, length: 36 },
    highest: { height: 66, angle: 72, length: 24 },
    bulge: 11,
    tuftScale: 1.4,
  },
};
