import type { VNode } from 'preact';
import { Check } from '../kit/fields.js';
import { characterKeys } from '../kit/keys.js';
import { useStore } from '../kit/store.js';

export function CharacterKeysSwitch(): VNode {
  return (
    <Check
      label="Play with letter and number keys"
      value={useStore(characterKeys) === 'on'}
      onChange={(on) => (characterKeys.value = on ? 'on' : 'off')}
    />
  );
}
