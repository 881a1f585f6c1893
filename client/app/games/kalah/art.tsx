import type { VNode } from 'preact';

const GLAZES = ['#f7efdc', '#5cc2b4', '#f6c453', '#f2836b', '#86b3ee'];

/** Each hole's centre, height and stones. */
const HOLES = [
  [52, 90, 92, 7],
  [96, 65, 42, 3],
  [139, 65, 42, 5],
  [182, 65, 42, 1],
  [225, 65, 42, 4],
  [96, 115, 42, 4],
  [139, 115, 42, 0],
  [182, 115, 42, 5],
  [225, 115, 42, 2],
  [268, 90, 92, 10],
] as const;

export function Art(): VNode {
  return (
    <svg viewBox="0 0 320 180" aria-hidden="true">
      <rect width="320" height="180" fill="var(--baize)" />
      <g transform="rotate(-4 160 90)">
        <rect x="24" y="38" width="272" height="114" rx="30" fill="var(--wood-dark)" />
        <rect x="24" y="32" width="272" height="114" rx="30" fill="#dcae70" />
        {HOLES.map(([x, y, height, stones], hole) => (
          <g key={hole} transform={`translate(${x} ${y})`}>
            <rect x="-18" y={-height / 2} width="36" height={height} rx="18" fill="#69401c" />
            {Array.from({ length: stones }, (_, n) => {
              const turn = hole + (n / stones) * 2 * Math.PI;
              const reach = Math.min(stones - 1, 3) * 1.2 + (stones > 1 ? 5.5 : 0);
              const inStore = stones > 5;
              return (
                <circle
                  key={n}
                  cx={inStore ? (n % 2) * 12 - 6 : Math.cos(turn) * reach}
                  cy={inStore ? (n - (stones - 1) / 2) * 6.5 : Math.sin(turn) * reach}
                  r="5.2"
                  fill={GLAZES[(hole + n) % GLAZES.length]}
                />
              );
            })}
          </g>
        ))}
      </g>
    </svg>
  );
}
