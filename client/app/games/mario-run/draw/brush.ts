import { TILE } from '../../../../../shared/games/mario-run/units.js';
import type { Shape } from '../../mario/art.js';

export type Brush = CanvasRenderingContext2D;

/** A tile in the units of the artwork, in which everything is drawn, with `y` pointing down. */
export const CELL = 36;

export const across = (x: number): number => (x * CELL) / TILE;
export const down = (y: number): number => (-y * CELL) / TILE;

/** The part of the course in view, in the units of the artwork. */
export interface Viewport {
  left: number;
  top: number;
  width: number;
  height: number;
}

const paths = new WeakMap<Shape, Path2D>();

export function paint(brush: Brush, { shapes }: { shapes: Shape[] }): void {
  for (const shape of shapes) {
    const path = paths.get(shape) ?? new Path2D(shape.d);
    paths.set(shape, path);
    brush.fillStyle = shape.fill;
    brush.fill(path);
  }
}

/** Draws with the origin moved, and undoes whatever `draw` did to the brush. */
export function placed(brush: Brush, x: number, y: number, draw: () => void): void {
  brush.save();
  brush.translate(x, y);
  draw();
  brush.restore();
}

export function box(
  brush: Brush,
  fill: string,
  [x, y, width, height]: [number, number, number, number],
  radius: number | number[] = 0,
): void {
  brush.fillStyle = fill;
  brush.beginPath();
  brush.roundRect(x, y, width, height, radius);
  brush.fill();
}

export function disc(brush: Brush, fill: string, x: number, y: number, radius: number): void {
  brush.fillStyle = fill;
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  brush.fill();
}

/** Sets the type for a frame. However small the picture is, words stay large enough to read. */
export function setType(brush: Brush, view: Viewport): void {
  const unitsPerPixel = view.height / Math.max(1, brush.canvas.clientHeight);
  brush.font = `800 ${Math.max(15, 11 * unitsPerPixel)}px system-ui, sans-serif`;
  brush.textAlign = 'center';
}

/** Outlined, so that it reads against any sky. */
export function write(brush: Brush, text: string, x: number, y: number, fill = '#fffaf0'): void {
  brush.lineJoin = 'round';
  brush.lineWidth = 4;
  brush.strokeStyle = '#2b2533';
  brush.strokeText(text, x, y);
  brush.fillStyle = fill;
  brush.fillText(text, x, y);
}

/** A steady value from 0 to 1 for a whole number, to scatter scenery. */
export function scatter(n: number): number {
  return Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;
}
