import { msToTicks } from '../../../../../shared/games/mario-run/units.js';
import { rearWall } from '../../../../../shared/games/mario-run/world.js';
import { prefersReducedMotion } from '../../../kit/index.js';
import type { Frame } from '../film.js';
import { drawBackdrop } from './backdrop.js';
import { across, CELL, down, setType, type Brush, type Viewport } from './brush.js';
import { Effects } from './effects.js';
import { drawGhosts, type Ghost } from './ghosts.js';
import { drawHero, heroAt } from './hero.js';
import { drawFlags, drawRecord, drawTerrain } from './terrain.js';
import { drawThings } from './things.js';

const HEIGHT = 12 * CELL;
const HEADROOM = 2.5 * CELL;
/** Where the camera wants him, as a share of the width. It trails, so it aims ahead of a runner. */
const HERO_AT = 0.3;
const TRAIL_MS = 130;
const MAX_PIXEL_RATIO = 2;

/** What a runner is up against. */
interface Rivalry {
  record: number | null;
  ghosts: Ghost[];
}

/** Draws frames on a canvas, through a camera that follows him. */
export class Painter {
  readonly #brush: Brush;
  readonly #effects = new Effects();
  readonly #view: Viewport = { left: 0, top: -HEIGHT, width: 0, height: HEIGHT };
  #drawn = '';

  constructor(brush: Brush) {
    this.#brush = brush;
  }

  draw(frame: Frame, elapsedMs: number, { record, ghosts }: Rivalry): void {
    const [brush, view] = [this.#brush, this.#view];
    const calm = prefersReducedMotion();
    for (const happening of frame.happenings) this.#effects.start(happening, calm);
    const scale = this.#fitCanvas();
    this.#aim(frame, elapsedMs);

    // A paused run costs no battery.
    const { width, height } = brush.canvas;
    const { tick, run } = frame;
    const place = [run.x, run.y, view.left.toFixed(1), view.top.toFixed(1)];
    const others = ghosts.map(({ name, tick }) => [name, tick]);
    const picture = [tick, ...place, ...others, width, height, record, this.#effects.busy].join();
    if (picture === this.#drawn && !this.#effects.busy) return;
    this.#drawn = picture;

    brush.setTransform(scale, 0, 0, scale, 0, 0);
    setType(brush, view);
    drawBackdrop(brush, view, calm);
    brush.translate(-view.left, -view.top);
    if (record) drawRecord(brush, view, record);
    drawFlags(brush, frame.course, view, run.distance);
    drawTerrain(brush, frame.course, view);
    drawThings(brush, frame, view);
    drawGhosts(brush, ghosts, frame, view);
    drawHero(brush, frame);
    this.#effects.draw(brush, elapsedMs);
  }

  /** Returns the canvas's pixels to a unit of the artwork. */
  #fitCanvas(): number {
    const { canvas } = this.#brush;
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
    const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    this.#view.width = (width * HEIGHT) / height;
    return height / HEIGHT;
  }

  #aim(frame: Frame, elapsedMs: number): void {
    const view = this.#view;
    const { run, cut } = frame;
    const { x, y } = heroAt(frame);
    const ahead = run.down > 0 ? 0 : run.vx * msToTicks(TRAIL_MS);
    const left = Math.max(across(rearWall(run)), across(x + ahead) - view.width * HERO_AT);
    const top = Math.min(-HEIGHT, down(y) - HEADROOM);
    const share = cut ? 1 : 1 - Math.exp(-elapsedMs / TRAIL_MS);
    view.left += (left - view.left) * share;
    view.top += (top - view.top) * share;
  }
}
