import { CELL, disc, paint, placed, scatter, type Brush, type Viewport } from './brush.js';
import { fadeAt, landAt, type Land } from './lands.js';

const cloud = new Path2D(
  'M-42 0a13 13 0 0 1 6-26a22 22 0 0 1 42-7a15 15 0 0 1 26 8a13 13 0 0 1 8 25z',
);

/** Sky, hills and trees, on the screen's own coordinates. If `calm`, they do not scroll. */
export function drawBackdrop(brush: Brush, view: Viewport, calm: boolean): void {
  const column = (view.left + view.width / 2) / CELL;
  const travelled = calm ? 0 : view.left;
  drawLand(brush, view, landAt(column), travelled);
  const { next, amount } = fadeAt(column);
  if (amount === 0) return;
  brush.globalAlpha = amount;
  drawLand(brush, view, next, travelled);
  brush.globalAlpha = 1;
}

function drawLand(brush: Brush, { width, height }: Viewport, land: Land, travelled: number): void {
  const sky = brush.createLinearGradient(0, 0, 0, height * 0.75);
  sky.addColorStop(0, land.sky);
  sky.addColorStop(1, land.haze);
  brush.fillStyle = sky;
  brush.fillRect(0, 0, width, height);
  disc(brush, `${land.sun}38`, width * 0.8, 84, 50);
  disc(brush, land.sun, width * 0.8, 84, 32);

  repeat(travelled * 0.08, 260, width, (x, n) => {
    placed(brush, x, 70 + 90 * scatter(n + 0.3), () => {
      const size = 0.6 + 0.5 * scatter(n + 0.6);
      brush.scale(size, size);
      brush.fillStyle = land.cloud;
      brush.fill(cloud);
    });
  });

  const far = (x: number): number => height - 195 - 42 * Math.sin(x / 95) - 24 * Math.sin(x / 53);
  const near = (x: number): number => height - 118 - 20 * Math.sin(x / 140) - 9 * Math.sin(x / 61);
  const fillBelow = (fill: string, ridge: (x: number) => number, shift: number): void => {
    brush.fillStyle = fill;
    brush.beginPath();
    for (let x = -(shift % 8); x < width + 8; x += 8) brush.lineTo(x, ridge(x + shift));
    brush.lineTo(width + 8, height);
    brush.lineTo(-8, height);
    brush.fill();
  };
  const shift = travelled * 0.35;
  fillBelow(land.far, far, travelled * 0.15);
  repeat(shift, 150, width, (x, n) => {
    placed(brush, x, near(x + shift) + 5, () => {
      const size = 0.55 + 0.45 * scatter(n + 0.5);
      brush.scale(size, size);
      paint(brush, land.tree);
    });
  });
  fillBelow(land.near, near, shift);

  // It shows only through gaps, and makes them look deep.
  const depth = brush.createLinearGradient(0, height - 2 * CELL, 0, height);
  depth.addColorStop(0, '#1b223300');
  depth.addColorStop(1, '#1b2233c0');
  brush.fillStyle = depth;
  brush.fillRect(0, height - 2 * CELL, width, 2 * CELL);
}

/** Calls back for each of an endless, uneven row of things that may be on the screen. */
function repeat(
  shift: number,
  spacing: number,
  width: number,
  draw: (x: number, n: number) => void,
): void {
  for (let n = Math.floor(shift / spacing) - 1; (n - 0.5) * spacing < shift + width; n++) {
    draw((n + 0.7 * scatter(n)) * spacing - shift, n);
  }
}
