export const PITS = { min: 3, max: 8, standard: 6 };
/** In each pit at the start. */
export const STONES = { min: 1, max: 12, standard: 6 };
/** On the whole board. */
export const MAX_STONES = 400;
