import type { VNode } from 'preact';

/** The scene is 480 by 320, and the trees stand at this y. */
export const GROUND = 290;

export function Meadow(): VNode {
  return (
    <>
      <rect width="480" height="320" fill="var(--sky)" />
      <circle cx="104" cy="86" r="30" fill="#fbe6b0" opacity="0.15" />
      <circle cx="104" cy="86" r="20" fill="#fbe6b0" />
      <path d="M0 236q90-46 200-8t280-24v116H0z" fill="var(--leaf)" opacity="0.16" />
      <path d="M0 252q120 14 230-4t250 6v66H0z" fill="var(--leaf)" opacity="0.28" />
      <path d="M0 289q240-12 480 0v31H0z" fill="var(--leaf)" />
      <path
        d="M70 305l-2-6m4 6l2-7M214 300l-2-6m4 6l2-7M262 311l-2-6m4 6l2-7M440 303l-2-6m4 6l2-7"
        stroke="var(--baize)"
        stroke-width="1.5"
        stroke-linecap="round"
        opacity="0.35"
      />
    </>
  );
}
