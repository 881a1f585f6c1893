import { enemyAt, leapFrom, LEAP } from '../../../../../shared/games/mario-run/things.js';
import type { Block, Enemy, Thing } from '../../../../../shared/games/mario-run/things.js';
import type { Point } from '../../../../../shared/games/mario-run/units.js';
import { TILE } from '../../../../../shared/games/mario-run/units.js';
import { isGone } from '../../../../../shared/games/mario-run/world.js';
import type { Item } from '../../../../../shared/games/mario/items.js';
import { COIN, ITEM_ART, PROJECTILE_ART, shape } from '../../mario/art.js';
import { ENEMY_ART } from '../enemy-art.js';
import type { Frame } from '../film.js';
import { across, box, CELL, disc, down, paint, placed, type Brush } from './brush.js';
import type { Viewport } from './brush.js';

const SPARK = { shapes: [shape('#fffaf0', 'M0-29q2 9 11 11q-9 2-11 11q-2-9-11-11q9-2 11-11z')] };

export function drawThings(brush: Brush, frame: Frame, view: Viewport): void {
  const { run, course, tick } = frame;
  const [from, to] = [(view.left / CELL - 1) * TILE, ((view.left + view.width) / CELL + 1) * TILE];
  for (const thing of course.things(from, to)) {
    const gone = isGone(run, thing);
    const struckAt = run.struck[thing.id];
    if (thing.kind === 'block') drawBlock(brush, thing, gone, struckAt, tick);
    else if (gone) continue;
    else if (thing.kind === 'coin') drawCoin(brush, thing, tick);
    else if (thing.kind === 'prize') drawItem(brush, thing, thing.item, tick);
    else drawEnemy(brush, thing, struckAt ?? tick, struckAt !== undefined);
  }
  const early = Math.ceil(tick) - tick;
  for (const [kind, x, y, vx] of run.shots) {
    placed(brush, across(x - vx * early), down(y), () => {
      brush.scale(1.2 * Math.sign(vx), 1.2);
      paint(brush, PROJECTILE_ART[kind]);
    });
  }
}

function drawCoin(brush: Brush, { x, y, id }: Thing, tick: number): void {
  placed(brush, across(x), down(y) - 7, () => {
    brush.scale(0.35 + 0.75 * Math.abs(Math.cos(tick / 16 - id / 2)), 1.1);
    paint(brush, COIN);
  });
}

function drawItem(brush: Brush, { x, y }: Point, item: Item, tick: number): void {
  placed(brush, across(x), down(y) - 5 - 3 * Math.sin(tick / 10), () => {
    disc(brush, '#fffaf059', 0, -15, 24);
    disc(brush, '#fffaf099', 0, -15, 19);
    brush.scale(1.1, 1.1);
    paint(brush, ITEM_ART[item]);
  });
}

function drawBlock(
  brush: Brush,
  block: Block,
  gone: boolean,
  openedAt: number | undefined,
  tick: number,
): void {
  const age = Math.max(0, tick - (openedAt ?? -LEAP.ticks));
  if (block.item && openedAt !== undefined) drawItem(brush, leapFrom(block, age), block.item, tick);
  const jolt = openedAt !== undefined && age < 10 ? 8 * Math.sin((age * Math.PI) / 10) : 0;
  const spent = gone || openedAt !== undefined;
  const [edge, face] = block.item ? ['#17665d', '#35b5a5'] : ['#a96a1c', '#f2b93b'];
  placed(brush, across(block.x), down(block.y) - jolt, () => {
    box(brush, spent ? '#6b5642' : edge, [-CELL / 2, -CELL, CELL, CELL], 6);
    box(brush, spent ? '#98805f' : face, [2.5 - CELL / 2, 2 - CELL, CELL - 5, CELL - 6], 4);
    if (!spent) paint(brush, SPARK);
  });
}

function drawEnemy(brush: Brush, enemy: Enemy, tick: number, frozen: boolean): void {
  const { x, y, facing } = enemyAt(enemy, tick);
  const { limbs, joint, shapes } = ENEMY_ART[enemy.species];
  placed(brush, across(x), down(y), () => {
    brush.scale(facing, 1);
    placed(brush, 0, joint, () => {
      if (enemy.species === 'flyer') brush.scale(1, 0.7 + 0.3 * Math.sin(tick / 1.5));
      else brush.transform(1, 0, 0.45 * Math.sin(tick / 3), 1, 0, 0);
      brush.translate(0, -joint);
      paint(brush, { shapes: limbs });
    });
    paint(brush, { shapes });
    if (!frozen) return;
    box(brush, '#9fdcffb0', [-20, -CELL, 40, CELL], 5);
    box(brush, '#ffffffd0', [-20, -CELL, 40, 5], [5, 5, 0, 0]);
    box(brush, '#ffffff90', [-15, -27, 4, 16], 2);
  });
}
