import type { VNode } from 'preact';
import type { MarioGame } from '../../../../shared/games/mario/game.js';
import type { Power } from '../../../../shared/games/mario/powers.js';
import { STAR_MS } from '../../../../shared/games/mario/state.js';
import type { ViewProps } from '../../kit/game-page.js';
import { useCountdown } from '../../kit/index.js';
import { HERO, ITEM_ART, MOUNT } from './art.js';
import { Backdrop, GROUND } from './backdrop.js';
import { Hero, Shapes, SpriteIcon } from './drawing.js';
import { Effect, useRecentEvents } from './effects.js';
import { describeMario } from './names.js';
import './stage.css';

const SPARKS = 10;

export function Stage({ room }: ViewProps<MarioGame>): VNode {
  const { power, yoshi, star, starEndsAt } = room.state;
  const starMs = Math.min(STAR_MS, useCountdown(room, starEndsAt, STAR_MS / SPARKS));
  const recent = useRecentEvents(room);
  const hurt = recent.some(({ event }) => event.type === 'hit' && event.lost !== 'nothing');
  const height = power === 'dead' ? 0 : heightOf(power, yoshi);
  return (
    <div class="mario-stage">
      <svg viewBox="0 0 320 180" role="img" aria-label={describeMario(room.state)}>
        <Backdrop />
        <g
          transform={`translate(160 ${GROUND}) scale(1.5)`}
          style={{ '--chest': `${22 - height}px` }}
        >
          <ellipse rx={yoshi ? 20 : 12} ry="2" opacity="0.18" />
          {star && <StarRing height={height} left={starMs / STAR_MS} />}
          {/* A new key plays the entrance again whenever his shape changes. */}
          <g key={`${power} ${String(yoshi)}`} class={hurt ? 'hero hurt' : 'hero'}>
            {power === 'dead' ? <Ghost /> : <Hero power={power} riding={yoshi} />}
          </g>
          {recent.map(({ key, event }) => (
            <Effect key={key} event={event} />
          ))}
        </g>
      </svg>
      {star && (
        <p class="badge" role="timer" aria-label="Star">
          <SpriteIcon sprite={ITEM_ART.star} /> {(starMs / 1000).toFixed(1)} s
        </p>
      )}
    </div>
  );
}

function heightOf(power: Power, riding: boolean): number {
  const { height, legs } = HERO[power];
  return riding ? height + legs[0].hip.y - MOUNT.saddle.y : height;
}

/** A ring of stars, which go out one by one as the time runs down. */
function StarRing({ height, left }: { height: number; left: number }): VNode {
  const radius = height / 2 + 12;
  return (
    <g transform={`translate(0 ${-height / 2})`}>
      <circle r={radius} fill="#ffdd6b" opacity="0.35" />
      {Array.from({ length: Math.ceil(left * SPARKS) }, (_, n) => (
        <g
          key={n}
          transform={`rotate(${(n * 360) / SPARKS}) translate(0 ${5 - radius}) scale(0.35)`}
        >
          <Shapes of={ITEM_ART.star} />
        </g>
      ))}
    </g>
  );
}

function Ghost(): VNode {
  return (
    <g class="ghost">
      <path
        d="M-12-28a12 13 0 0 1 24 0v20l-4-3-4 4-4-4-4 4-4-4-4 3z"
        fill="#f4f1fa"
        stroke="#b9b3cc"
        stroke-width="0.6"
      />
      <path d="M-5-28q2 2 4 0M3-28q2 2 4 0" fill="none" stroke="#4b4a6b" stroke-linecap="round" />
      <ellipse cx="1" cy="-22.5" rx="1.2" ry="1.5" fill="#4b4a6b" />
      <ellipse cy="-46" rx="8" ry="2.2" fill="none" stroke="var(--brass)" stroke-width="1.6" />
    </g>
  );
}
