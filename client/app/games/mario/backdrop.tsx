import type { VNode } from 'preact';

/** The y at which figures stand, in a scene of 320 by 180. */
export const GROUND = 152;

export function Backdrop(): VNode {
  return (
    <>
      <rect width="320" height="180" fill="var(--sky)" />
      <path
        d="M0 112l44-46 30 32 26-20 52 50 62-70 48 50 24-22 34 34v60H0z"
        fill="var(--leaf)"
        opacity="0.16"
      />
      <path d="M0 128q50-26 110-2t110-4 100 4v54H0z" fill="var(--leaf)" opacity="0.3" />
      <path
        d="M34 42a7 7 0 0 1 3-13 11 11 0 0 1 21-2 8 8 0 0 1 9 15zM250 34a6 6 0 0 1 4-11 9 9 0 0 1 17 0 6 6 0 0 1 5 11z"
        fill="#fff"
        opacity="0.35"
      />
      <rect y={GROUND} width="320" height="28" fill="var(--wood)" />
      <path d={`M0 ${GROUND - 1}h320v8${'q-8 6-16 0'.repeat(20)}z`} fill="var(--leaf)" />
      <path
        d="M28 170h7M84 174h4M131 169h6M197 173h8M246 169h4M292 174h6"
        stroke="var(--wood-dark)"
        stroke-width="2.5"
        stroke-linecap="round"
        opacity="0.4"
      />
    </>
  );
}
