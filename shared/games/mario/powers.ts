export type Power = 'small' | 'mushroom' | 'fire' | 'ice';
export type Projectile = 'fire' | 'ice';

interface PowerRules {
  /** The power that a hit leaves. Without one, a hit costs the life. */
  afterHit?: Power;
  projectile?: Projectile;
}

export const POWERS: Record<Power, PowerRules> = {
  small: {},
  mushroom: { afterHit: 'small' },
  fire: { afterHit: 'mushroom', projectile: 'fire' },
  ice: { afterHit: 'mushroom', projectile: 'ice' },
};
