import { oval, shape, type Shape } from '../../mario/art.js';

const LAND_TILES = 256;
const FADE_TILES = 24;

export interface Land {
  sky: string;
  haze: string;
  sun: string;
  cloud: string;
  far: string;
  near: string;
  turf: string;
  turfShade: string;
  soil: string;
  stone: string;
  tree: { shapes: Shape[] };
  tuft: { shapes: Shape[] };
}

const broadleaf = (trunk: string, leaf: string, light: string): Shape[] => [
  shape(trunk, 'M-4 0l1-50h6l1 50z'),
  shape(leaf, oval(0, -74, 27) + oval(-20, -55, 18) + oval(21, -56, 18)),
  shape(light, oval(-8, -82, 12, 10)),
];

/** Low and thin, so that nobody takes it for an enemy. */
const tuft = (blade: string, bloom: string): Shape[] => [
  shape(blade, 'M-9 0l-3-7 5 4 1-7 3 7 3-4v7zM5 0v-10h1.4v7l4-3-2 6z'),
  shape(bloom, oval(5.7, -11, 2.6)),
];

const MEADOW: Land = {
  sky: '#79c4e8',
  haze: '#e6f5e4',
  sun: '#fff6cf',
  cloud: '#f4fbfd',
  far: '#a9d3d2',
  near: '#96cba1',
  turf: '#6cb84f',
  turfShade: '#478f42',
  soil: '#96633c',
  stone: '#80512f',
  tree: { shapes: broadleaf('#8d9c78', '#7bbb86', '#8fc893') },
  tuft: { shapes: tuft('#58a455', '#fff3dc') },
};

const DUNES: Land = {
  sky: '#6fc0cf',
  haze: '#fdebc4',
  sun: '#fffbe8',
  cloud: '#f6f6e6',
  far: '#edc9a6',
  near: '#e6b586',
  turf: '#f5d68a',
  turfShade: '#d6a355',
  soil: '#b5683a',
  stone: '#9c5430',
  tree: {
    shapes: [
      shape(
        '#a5ab78',
        'M-7 0v-30q-19 0-19-18v-10a5 5 0 0 1 10 0v10q0 8 9 8v-34a7 7 0 0 1 14 0v24q9 0 9-8v-8a5 5 0 0 1 10 0v8q0 18-19 18V0z',
      ),
    ],
  },
  tuft: { shapes: [shape('#d6a355', 'M-9 0l2-5 6-2 4 3 1 4zM6 0l1-3 4-1 2 4z')] },
};

const AUTUMN: Land = {
  sky: '#8a7cc0',
  haze: '#ffcf9e',
  sun: '#ffe9b8',
  cloud: '#f0c6cb',
  far: '#d6a0a6',
  near: '#c08891',
  turf: '#e39a3b',
  turfShade: '#b66a2c',
  soil: '#6b4140',
  stone: '#583436',
  tree: { shapes: broadleaf('#966a74', '#cf7f72', '#dd957c') },
  tuft: { shapes: tuft('#b9713a', '#ffd98a') },
};

const SNOW: Land = {
  sky: '#1c2a55',
  haze: '#6f8fbf',
  sun: '#f1f3ff',
  cloud: '#4d6399',
  far: '#6a84b5',
  near: '#829fc9',
  turf: '#f2f8ff',
  turfShade: '#b5cdea',
  soil: '#3d4768',
  stone: '#313a58',
  tree: {
    shapes: [
      shape('#54769e', 'M-3 0v-14h-25l17-26h-10l14-25h-7l14-32 14 32h-7l14 25h-10l17 26H3V0z'),
      shape('#c3d6ee', 'M0-97l9 21-6-3-3 5-4-5-5 3z'),
    ],
  },
  tuft: { shapes: tuft('#cfe0f5', '#f2f8ff') },
};

const LANDS = [MEADOW, DUNES, AUTUMN, SNOW];

export function landAt(column: number): Land {
  return LANDS[Math.floor(column / LAND_TILES) % LANDS.length] ?? MEADOW;
}

/** How far the next land has faded in, from 0 to 1. */
export function fadeAt(column: number): { next: Land; amount: number } {
  const amount = Math.max(0, 1 - (LAND_TILES - (column % LAND_TILES)) / FADE_TILES);
  return { next: landAt(column + LAND_TILES), amount };
}
