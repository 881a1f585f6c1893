/** Centimetres that a tree gains with each growth and loses with each trim. */
export interface Amounts {
  growth: number;
  trim: number;
}

export interface OrchardOptions {
  intervalMs: number;
  /** A countdown before the first interval begins. */
  delayMs: number;
  /** The orchard has one seat, and waits until its player starts it. */
  gardener?: boolean;
  growths: number;
  pear: Amounts;
  oak: Amounts;
}

export const DEFAULTS: OrchardOptions = {
  intervalMs: 1000,
  delayMs: 0,
  growths: 30,
  pear: { growth: 3, trim: 2 },
  oak: { growth: 5, trim: 4 },
};

const DAY_MS = 86_400_000;

export const LIMITS = {
  intervalMs: { min: 20, max: DAY_MS },
  delayMs: { min: 0, max: DAY_MS },
  growths: { min: 1, max: 1000 },
  centimetres: { min: 0, max: 1000 },
};
