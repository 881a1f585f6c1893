import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { MarioGame } from '../../../../shared/games/mario/game.js';
import type { MarioEvent } from '../../../../shared/games/mario/rules.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { COIN, ITEM_ART, MOUNT, PROJECTILE_ART, type Sprite } from './art.js';
import { Shapes, Standing } from './drawing.js';

/** As long as the longest animation in stage.css. */
const EFFECT_MS = 800;

/** A thorny seed, which is what hits Mario. */
export const BURR: Sprite = {
  width: 24,
  height: 24,
  shapes: [
    {
      d: 'M0-24l2.7 5.4 5.8-1.9-1.9 5.8L12-12l-5.4 2.7 1.9 5.8-5.8-1.9L0 0l-2.7-5.4-5.8 1.9 1.9-5.8L-12-12l5.4-2.7-1.9-5.8 5.8 1.9z',
      fill: '#a8485f',
    },
    { d: 'M-5.5-12a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0z', fill: '#71293f' },
  ],
};

export interface Recent {
  key: string;
  event: MarioEvent;
}

/** The live events of the last moment: every shot, and the newest of each other type. */
export function useRecentEvents(room: LiveRoom<MarioGame>): Recent[] {
  const [recent, setRecent] = useState<Recent[]>([]);
  useLayoutEffect(
    () =>
      room.onUpdate(({ seq, events }) => {
        const added = events.map((event, n) => ({ key: `${seq}.${n}`, event }));
        const replaced = ({ event }: Recent): boolean =>
          event.type !== 'shot' && events.some(({ type }) => type === event.type);
        setRecent((all) => [...all.filter((one) => !replaced(one)), ...added]);
        setTimeout(() => setRecent((all) => all.filter((one) => !added.includes(one))), EFFECT_MS);
      }),
    [room],
  );
  return recent;
}

/** Shows an event around a hero who stands at the origin. */
export function Effect({ event }: { event: MarioEvent }): VNode | null {
  switch (event.type) {
    case 'found':
      return (
        <g class="effect found">
          <Shapes of={ITEM_ART[event.item]} />
        </g>
      );
    case 'collected':
      return <Gain kind="points" sprite={COIN} count={event.points} />;
    case 'lives-gained':
      return <Gain kind="lives" sprite={ITEM_ART.life} count={event.count} />;
    case 'shot':
      return (
        <g class="effect shot">
          <Shapes of={PROJECTILE_ART[event.projectile]} />
        </g>
      );
    case 'hit':
      return (
        <>
          <g class="effect burr">
            <Shapes of={BURR} />
          </g>
          {event.lost === 'yoshi' && (
            <g class="effect runaway">
              <Standing figure={MOUNT} />
            </g>
          )}
        </>
      );
    default:
      return null;
  }
}

function Gain({ kind, sprite, count }: { kind: string; sprite: Sprite; count: number }): VNode {
  return (
    <g class={`effect gain ${kind}`}>
      <g transform={`scale(${12 / sprite.width})`}>
        <Shapes of={sprite} />
      </g>
      <text x="8" y="-3">
        +{count}
      </text>
    </g>
  );
}
