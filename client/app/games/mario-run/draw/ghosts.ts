import { clamp, TILE } from '../../../../../shared/games/mario-run/units.js';
import { sizeOf } from '../../../../../shared/games/mario-run/world.js';
import { graphemesOf } from '../../../../../shared/protocol/text.js';
import type { Pose } from '../film.js';
import { across, down, placed, write, type Brush, type Viewport } from './brush.js';
import { drawHero, heroAt } from './hero.js';

/** Another runner on the same course, whom nothing here can touch. */
export interface Ghost extends Pose {
  name: string;
}

const OPACITY = 0.45;
const TAG = { colour: '#bfe9ff', letters: 14, aboveHead: 16, margin: 8, lineHeight: 26 };

/** Short, and set apart from its neighbours, since it may be written from right to left. */
function tagOf({ name }: Ghost): string {
  const start = graphemesOf(name).slice(0, TAG.letters).join('');
  return `\u2068${start === name ? name : `${start.trimEnd()}…`}\u2069`;
}

/** Draws those in view under their names. The others are listed at the edge, with their gap to `own`. */
export function drawGhosts(brush: Brush, ghosts: Ghost[], own: Pose, view: Viewport): void {
  const [left, right] = [view.left, view.left + view.width];
  const listed = { behind: 0, ahead: 0 };

  function writeInView(text: string, x: number, y: number): void {
    const reach = brush.measureText(text).width / 2 + TAG.margin;
    write(brush, text, clamp(x, left + reach, right - reach), y, TAG.colour);
  }

  for (const ghost of ghosts.filter(({ run }) => run.mario.power !== 'dead')) {
    const { x, y } = heroAt(ghost);
    if (across(x) > left && across(x) < right) {
      placed(brush, 0, 0, () => {
        brush.globalAlpha = OPACITY;
        drawHero(brush, ghost);
      });
      const head = down(y + sizeOf(ghost.run.mario).height);
      writeInView(tagOf(ghost), across(x), head - TAG.aboveHead);
    } else {
      const side = across(x) <= left ? 'behind' : 'ahead';
      const text = `${tagOf(ghost)} ${Math.round(Math.abs(x - own.run.x) / TILE)} m`;
      const line = view.top + view.height / 4 + TAG.lineHeight * listed[side]++;
      writeInView(side === 'behind' ? `‹ ${text}` : `${text} ›`, across(x), line);
    }
  }
}
