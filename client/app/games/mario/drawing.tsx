import type { VNode } from 'preact';
import type { Power } from '../../../../shared/games/mario/powers.js';
import { HERO, MOUNT, type Figure, type Shape, type Sprite } from './art.js';

export function Shapes({ of }: { of: { shapes: Shape[] } }): VNode {
  return (
    <>
      {of.shapes.map(({ d, fill }) => (
        <path key={d} d={d} fill={fill} />
      ))}
    </>
  );
}

/** A sprite at the size of the text around it. */
export function SpriteIcon({ sprite }: { sprite: Sprite }): VNode {
  const { width, height } = sprite;
  return (
    <svg
      class="sprite-icon"
      viewBox={`${-width / 2} ${-height} ${width} ${height}`}
      aria-hidden="true"
    >
      <Shapes of={sprite} />
    </svg>
  );
}

export function Standing({ figure }: { figure: Figure }): VNode {
  return <Shapes of={{ shapes: [...figure.legs, figure].flatMap((part) => part.shapes) }} />;
}

export function Hero({ power, riding = false }: { power: Power; riding?: boolean }): VNode {
  const figure = HERO[power];
  if (!riding) return <Standing figure={figure} />;
  const [, leg] = figure.legs;
  return (
    <>
      <Standing figure={MOUNT} />
      <g transform={`translate(${MOUNT.saddle.x} ${MOUNT.saddle.y - leg.hip.y})`}>
        <g transform={`rotate(-30 ${leg.hip.x} ${leg.hip.y})`}>
          <Shapes of={leg} />
        </g>
        <Shapes of={figure} />
      </g>
    </>
  );
}
