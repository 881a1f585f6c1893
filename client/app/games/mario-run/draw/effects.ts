import type { Cue, Happening } from '../../../../../shared/games/mario-run/world.js';
import { HERO } from '../../mario/art.js';
import { across, disc, down, placed, scatter, write, type Brush } from './brush.js';
import { drawWalking } from './hero.js';

/** Draws at its own origin, as `progress` goes from 0 to 1. */
interface Effect {
  ms: number;
  /** Left out under reduced motion. */
  ornament?: boolean;
  draw(brush: Brush, progress: number): void;
}

function burst(fill: string, count: number, reach: number, lift = 12): Effect {
  const turn = Math.random() * 100;
  return {
    ms: 260 + reach * 4,
    ornament: true,
    draw(brush, progress) {
      for (let n = 0; n < count; n++) {
        const angle = turn + (2 * Math.PI * n) / count;
        const far = reach * (0.6 + 0.4 * scatter(turn + n)) * Math.sqrt(progress);
        disc(brush, fill, far * Math.cos(angle), far * Math.sin(angle) - lift, 5 * (1 - progress));
      }
    },
  };
}

function label(text: string, fill: string, lift: number, ms: number): Effect {
  return {
    ms,
    draw(brush, progress) {
      brush.globalAlpha = Math.min(1, 3 - 3 * progress);
      write(brush, text, 0, -lift - 26 * Math.sqrt(progress), fill);
    },
  };
}

const tumble: Effect = {
  ms: 900,
  draw(brush, progress) {
    brush.translate(-30 * progress, 720 * progress * (progress - 0.6) - 20);
    brush.rotate(-5 * progress);
    brush.translate(0, 20);
    drawWalking(brush, HERO.small, 0.8);
  },
};

const CUES: Record<Cue, () => Effect> = {
  jump: () => burst('#fffaf0b0', 4, 14, 2),
  land: () => burst('#fffaf0b0', 6, 20, 2),
  bump: () => burst('#fffaf0', 5, 16, 0),
  stomp: () => burst('#fffaf0', 10, 40),
  defeat: () => burst('#f58a3c', 12, 48),
  freeze: () => burst('#d9f3ff', 10, 40),
  fizzle: () => burst('#fffaf0b0', 5, 14, 4),
  restart: () => burst('#fffaf0', 12, 50, 20),
};

function effectsOf({ event }: Happening): Effect[] {
  switch (event.type) {
    case 'cue':
      return [CUES[event.name]()];
    case 'collected':
      if (event.points === 1) return [burst('#ffdd6b', 6, 22, 18)];
      return [label(`+${event.points}`, '#ffdd6b', 24, 700)];
    case 'found':
      return [burst('#ffdd6b', 14, 60, 24)];
    case 'lives-gained':
      return [label(event.count === 1 ? '+1 life' : `+${event.count} lives`, '#f7a6b6', 56, 1400)];
    case 'hit':
      if (event.lost === 'nothing') return [];
      return [burst('#e0506e', 10, 46, 24), ...(event.lost === 'life' ? [tumble] : [])];
    case 'fell':
      return [burst('#fffaf0', 14, 70, 80)];
    default:
      return [];
  }
}

/** Short-lived decoration. It runs on the page's time, so it plays out when the run stops. */
export class Effects {
  #running: { effect: Effect; x: number; y: number; ageMs: number }[] = [];

  get busy(): boolean {
    return this.#running.length > 0;
  }

  start(happening: Happening, calm: boolean): void {
    const [x, y] = [across(happening.x), down(happening.y)];
    for (const effect of effectsOf(happening)) {
      if (!(calm && effect.ornament)) this.#running.push({ effect, x, y, ageMs: 0 });
    }
  }

  draw(brush: Brush, elapsedMs: number): void {
    this.#running = this.#running.filter(({ effect, ageMs }) => ageMs < effect.ms);
    for (const running of this.#running) {
      const { effect, x, y, ageMs } = running;
      placed(brush, x, y, () => effect.draw(brush, ageMs / effect.ms));
      running.ageMs += elapsedMs;
    }
  }
}
