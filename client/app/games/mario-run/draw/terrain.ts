import { SECTION_TILES, type Tile } from '../../../../../shared/games/mario-run/builder.js';
import { START_X, type Course } from '../../../../../shared/games/mario-run/course.js';
import { TILE } from '../../../../../shared/games/mario-run/units.js';
import { across, box, CELL, disc, paint, placed, scatter, write } from './brush.js';
import type { Brush, Viewport } from './brush.js';
import { landAt } from './lands.js';

/** Neighbours overlap by this much, so that no seam shows between them. */
const SEAM = 0.8;

const groundOf = (course: Course, column: number): number =>
  course.column(column).lastIndexOf('ground') + 1;

export function drawTerrain(brush: Brush, course: Course, view: Viewport): void {
  const first = Math.floor(view.left / CELL) - 1;
  for (let column = first; (column - 1) * CELL < view.left + view.width; column++) {
    placed(brush, column * CELL, 0, () => {
      drawGround(brush, course, column);
      course.column(column).forEach((tile, row) => {
        const continues = (side: number): boolean => course.column(column + side)[row] === tile;
        drawTile(brush, tile, -(row + 1) * CELL, [continues(-1), continues(1)]);
      });
    });
  }
}

function drawGround(brush: Brush, course: Course, column: number): void {
  const rows = groundOf(course, column);
  if (rows === 0) return;
  const land = landAt(column);
  const top = -rows * CELL;
  const left = column > 0 && groundOf(course, column - 1) < rows ? 7 : 0;
  const right = groundOf(course, column + 1) < rows ? 7 : 0;
  if (!left && !right && scatter(column) < 0.25) {
    placed(brush, CELL / 2, top, () => paint(brush, land.tuft));
  }
  box(brush, land.soil, [0, top + 4, CELL + SEAM, -top], [left, right, 0, 0]);
  for (let row = 0; row < rows; row++) {
    const luck = scatter(column * 7 + row);
    const y = top + row * CELL + 21 + 8 * scatter(column + row * 31);
    if (luck < 0.6) box(brush, land.stone, [4 + 28 * luck, y, 7 + 9 * luck, 6], 3);
  }
  const [start, width] = [left ? -2 : 0, CELL + SEAM + (left ? 2 : 0) + (right ? 2 : 0)];
  for (const x of [0, 12, 24]) box(brush, land.turfShade, [x, top + 9, 12, 7], [0, 0, 6, 6]);
  box(brush, land.turf, [start, top, width, 10], [left, right, right, left]);
}

function drawTile(brush: Brush, tile: Tile | undefined, top: number, joins: boolean[]): void {
  if (tile === 'brick') {
    box(brush, '#6f6a7d', [0, top, CELL, CELL], 4);
    box(brush, '#b4aebd', [2, top + 2, 32, 14.5], 3);
    box(brush, '#a39cae', [2, top + 18.5, 12, 14.5], 3);
    box(brush, '#aaa4b5', [16, top + 18.5, 18, 14.5], 3);
  } else if (tile === 'ledge') {
    const [left = 0, right = 0] = joins.map((joined) => (joined ? 0 : 6));
    box(brush, '#74431f', [0, top, CELL + SEAM, 14], [left, right, right, left]);
    box(brush, '#dba15e', [left ? 1 : 0.8, top, CELL - 1.6, 9], [left, right, 2, 2]);
    for (const x of [7, 29]) disc(brush, '#74431f', x, top + 4.5, 1.2);
  }
}

/** A flag at each checkpoint in view, raised once he has passed it, up to any finish. */
export function drawFlags(brush: Brush, course: Course, view: Viewport, distance: number): void {
  const first = Math.max(1, Math.floor(view.left / CELL / SECTION_TILES));
  for (let section = first; section <= first + 1; section++) {
    const metres = section * SECTION_TILES;
    if (metres === course.length) drawFinish(brush, course);
    if (metres >= course.length) return;
    const passed = distance >= metres;
    placed(brush, across(course.checkpoint(section).x), -groundOf(course, metres) * CELL, () => {
      box(brush, '#74431f', [-1.5, -74, 3, 74], 1.5);
      brush.fillStyle = passed ? '#e8672f' : '#fffaf0';
      brush.beginPath();
      const top = passed ? -72 : -34;
      brush.lineTo(1.5, top);
      brush.lineTo(28, top + 10);
      brush.lineTo(1.5, top + 20);
      brush.fill();
      write(brush, `${metres} m`, 0, -82);
    });
  }
}

/** A chequered band from the ground to a banner, too high to be taken for something to jump over. */
function drawFinish(brush: Brush, course: Course): void {
  const [square, rows] = [9, 26];
  const ground = -groundOf(course, course.length) * CELL;
  placed(brush, across(START_X + course.length * TILE), ground, () => {
    for (let n = 0; n < 2 * rows; n++) {
      const [row, side] = [Math.floor(n / 2), n % 2];
      const fill = (row + side) % 2 ? '#2b2533' : '#fffaf0';
      box(brush, fill, [side * square, -(row + 1) * square, square, square]);
    }
    const top = -rows * square;
    box(brush, '#e8672f', [square - 54, top - 34, 108, 36], 8);
    write(brush, 'FINISH', square, top - 10);
  });
}

/** A line across the sky at the distance to beat. */
export function drawRecord(brush: Brush, view: Viewport, record: number): void {
  placed(brush, across(START_X + record * TILE), view.top, () => {
    for (let y = 44; y < view.height; y += 18) box(brush, '#fffaf0c0', [-1.5, y, 3, 10], 1.5);
    write(brush, `To beat: ${record} m`, 0, 34, '#ffdd6b');
  });
}
