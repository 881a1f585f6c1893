import type { Bowl, Point } from './layout.js';

export interface Pile {
  /** The stones' diameter. */
  size: number;
  /** From the bowl's centre. */
  spots: Point[];
}

type Shape = Pick<Bowl, 'width' | 'height'>;

const COLUMN = Math.sqrt(3) / 2;
/** A honeycomb centred on a stone, between two, or between three. */
const ORIGINS: Point[] = [
  { x: 0, y: 0 },
  { x: 0, y: 0.5 },
  { x: COLUMN / 2, y: 0.25 },
  { x: COLUMN / 3, y: 0.5 },
];

/** Lays stones side by side, so that all can be counted. They shrink when the bowl is full. */
export function pile(count: number, bowl: Shape, fullSize: number): Pile {
  const largest = Math.min(fullSize, Math.sqrt((bowl.width * bowl.height) / count));
  for (let size = largest; ; size *= 0.94) {
    const [tightest] = ORIGINS.map((origin) => honeycomb(bowl, size, origin).slice(0, count))
      .filter((spots) => spots.length === count)
      .map(centred)
      .sort((a, b) => spread(a) - spread(b));
    if (tightest) return { size, spots: tightest };
  }
}

/** Every spot where a stone fits, the most central first. */
function honeycomb({ width, height }: Shape, size: number, origin: Point): Point[] {
  const [columns, rows] = [Math.ceil(width / size / COLUMN / 2), Math.ceil(height / size / 2)];
  const straight = (height - width) / 2;
  const spots: Point[] = [];
  for (let column = -columns; column <= columns; column++) {
    for (let row = -rows; row <= rows; row++) {
      const x = (column * COLUMN + origin.x) * size;
      const y = (row + (column % 2) / 2 + origin.y) * size;
      const fromSpine = Math.hypot(x, Math.max(0, Math.abs(y) - straight));
      if (fromSpine + size / 2 <= width * 0.47) spots.push({ x, y });
    }
  }
  return spots.sort((a, b) => spread([a]) - spread([b]));
}

function centred(spots: Point[]): Point[] {
  const middle = (axis: keyof Point): number => {
    const values = spots.map((spot) => spot[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  };
  const [dx, dy] = [middle('x'), middle('y')];
  return spots.map(({ x, y }) => ({ x: x - dx, y: y - dy }));
}

/** Bowls are taller than wide, so height counts for less. */
function spread(spots: Point[]): number {
  return spots.reduce((sum, { x, y }) => sum + x * x + 0.7 * y * y, 0);
}
