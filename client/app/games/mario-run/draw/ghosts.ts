import { clamp, TILE } from '../../../../../shared/games/mario-run/units.js';
import { sizeOf } from '../../../../../shared/games/mario-run/world.js';
import { graphemesOf } from '../../../../../shared/protocol/text.js';
import type { Pose } from '../film.js';
import { across, down, placed, write, type Brush, type Viewport } from './brush.js';
import { drawHero, heroAt } from './hero.js';

/** Another runner on the same course, whom nothing here can touch. */
export interface Ghost extends Pose {
  name: string;
  /** Of the name. */
  colour?: string;
}

const OPACITY = 0.45;
const TAG = { colour: '#bfe9ff', letters: 14, aboveHead: 16, margin: 8 };

/** Short, and set apart from its neighbours, since it may be written from right to left. */
function tagOf({ name }: Ghost): string {
  const start = graphemesOf(name).slice(0, TAG.letters).join('');
  return `\u2068${start === name ? name : `${start.trimEnd()}…`}\u2069`;
}

/**
 * Draws those in view under their names. The nearest of the others on each side is named at the
 * edge, with the gap to `own`.
 */
export function drawGhosts(brush: Brush, ghosts: Ghost[], own: Pose, view: Viewport): void {
  const [left, right] = [view.left, view.left + view.width];
  const written: { x: number; y: number; reach: number }[] = [];

  /** A name that would cover another goes above it. */
  function writeInView(text: string, wantedX: number, wantedY: number, colour = TAG.colour): void {
    const { width, fontBoundingBoxAscent, fontBoundingBoxDescent } = brush.measureText(text);
    const height = fontBoundingBoxAscent + fontBoundingBoxDescent;
    const reach = width / 2 + TAG.margin;
    const x = clamp(wantedX, left + reach, right - reach);
    let y = wantedY;
    for (const other of written.sort((a, b) => b.y - a.y)) {
      const covers = Math.abs(other.x - x) < other.reach + reach - 2 * TAG.margin;
      if (covers && Math.abs(other.y - y) < height) y = other.y - height;
    }
    written.push({ x, y, reach });
    write(brush, text, x, y, colour);
  }

  const alive = ghosts.filter(({ run }) => run.mario.power !== 'dead');
  const xOf = (ghost: Ghost): number => across(heroAt(ghost).x);
  for (const ghost of alive.filter((each) => xOf(each) > left && xOf(each) < right)) {
    placed(brush, 0, 0, () => {
      brush.globalAlpha = OPACITY;
      drawHero(brush, ghost);
    });
    const head = down(heroAt(ghost).y + sizeOf(ghost.run.mario).height);
    writeInView(tagOf(ghost), xOf(ghost), head - TAG.aboveHead, ghost.colour);
  }

  const inOrder = alive.sort((a, b) => xOf(a) - xOf(b));
  const behind = inOrder.findLast((ghost) => xOf(ghost) <= left);
  const ahead = inOrder.find((ghost) => xOf(ghost) >= right);
  for (const ghost of [behind, ahead].filter((each) => each !== undefined)) {
    const text = `${tagOf(ghost)} ${Math.round(Math.abs(heroAt(ghost).x - own.run.x) / TILE)} m`;
    const line = view.top + view.height / 4;
    writeInView(ghost === behind ? `‹ ${text}` : `${text} ›`, xOf(ghost), line, ghost.colour);
  }
}
