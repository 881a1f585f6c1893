import type { Point } from '../../../../../shared/games/mario-run/units.js';
import { READY_TICKS } from '../../../../../shared/games/mario-run/world.js';
import { HERO, MOUNT, type Figure, type Leg } from '../../mario/art.js';
import type { Pose } from '../film.js';
import { across, box, disc, down, paint, placed, type Brush } from './brush.js';

/** Where he is between two ticks. A restart is not a movement. */
export function heroAt({ before, run, tick }: Pose): Point {
  const early = run.down > 0 ? 0 : Math.ceil(tick) - tick;
  return { x: run.x + (before.x - run.x) * early, y: run.y + (before.y - run.y) * early };
}

export function drawHero(brush: Brush, pose: Pose): void {
  const { mario, vx, vy, facing, footing, grace, dash } = pose.run;
  if (mario.power === 'dead' || pose.run.down > READY_TICKS) return;
  const figure = HERO[mario.power];
  const { x, y } = heroAt(pose);
  const airborne = vy !== 0 || footing === 0;
  const stride = airborne ? 0.75 : Math.sin(x / 330) * Math.min(0.85, Math.abs(vx) / 110);

  placed(brush, across(x), down(y), () => {
    if (mario.star) {
      disc(brush, '#ffdd6b55', 0, -figure.height / 2, 42);
      disc(brush, '#fff3b0aa', 0, -figure.height / 2, 32);
    }
    if (dash) drawStreaks(brush, figure, vx, pose.tick);
    if (grace > 0 && pose.run.down === 0) brush.globalAlpha *= 0.6 + 0.2 * Math.sin(grace / 4);
    const stretch = 1 + Math.abs(vy) / 3600;
    brush.rotate(vx / 1700);
    brush.scale(facing / stretch, stretch);
    (mario.yoshi ? drawRiding : drawWalking)(brush, figure, stride);
  });
}

function drawStreaks(brush: Brush, { height }: Figure, vx: number, tick: number): void {
  for (const n of [1, 2, 3]) {
    const length = (vx / 7) * (1 + 0.4 * Math.sin(tick / 3 + 2 * n));
    box(brush, '#ffdd6b', [-Math.sign(vx) * 13, (-height * n) / 4, -length, 3], 1.5);
  }
}

function drawRiding(brush: Brush, figure: Figure, stride: number): void {
  const [, leg] = figure.legs;
  brush.scale(0.92, 0.92);
  drawWalking(brush, MOUNT, stride);
  brush.translate(MOUNT.saddle.x, MOUNT.saddle.y - leg.hip.y);
  drawLeg(brush, leg, -0.5);
  paint(brush, figure);
}

export function drawWalking(brush: Brush, figure: Figure, stride: number): void {
  const [far, near] = figure.legs;
  drawLeg(brush, far, -stride);
  drawLeg(brush, near, stride);
  paint(brush, figure);
}

function drawLeg(brush: Brush, leg: Leg, angle: number): void {
  placed(brush, leg.hip.x, leg.hip.y, () => {
    brush.rotate(angle);
    brush.translate(-leg.hip.x, -leg.hip.y);
    paint(brush, leg);
  });
}
