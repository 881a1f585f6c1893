/** The keys that are down are kept as the bits of one number. */
export const KEY = { left: 1, right: 2, jump: 4, shoot: 8 };

export type Key = keyof typeof KEY;
export type Keys = Record<Key, boolean>;

export const isDown = (keys: number, key: Key): boolean => (keys & KEY[key]) !== 0;

export function packKeys({ left, right, jump, shoot }: Keys): number {
  return KEY.left * +left + KEY.right * +right + KEY.jump * +jump + KEY.shoot * +shoot;
}

export function unpackKeys(keys: number): Keys {
  return {
    left: isDown(keys, 'left'),
    right: isDown(keys, 'right'),
    jump: isDown(keys, 'jump'),
    shoot: isDown(keys, 'shoot'),
  };
}
