const reduced = matchMedia('(prefers-reduced-motion: reduce)');

/** For animation from script. CSS animations and transitions are already switched off. */
export const prefersReducedMotion = (): boolean => reduced.matches;
