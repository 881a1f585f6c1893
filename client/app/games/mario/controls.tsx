import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { MarioGame } from '../../../../shared/games/mario/game.js';
import { ITEM_IDS, ITEMS, type Item } from '../../../../shared/games/mario/items.js';
import { shoot } from '../../../../shared/games/mario/rules.js';
import type { MarioAction } from '../../../../shared/games/mario/schemas.js';
import { isDead, type Mario } from '../../../../shared/games/mario/state.js';
import type { ViewProps } from '../../kit/game-page.js';
import { characterKeys, isShortcut, showError, useStore } from '../../kit/index.js';
import { COIN, ITEM_ART, PROJECTILE_ART, type Sprite } from './art.js';
import { SpriteIcon } from './drawing.js';
import { BURR } from './effects.js';
import { describePoints, ITEM_NAMES } from './names.js';

interface Control {
  label: string;
  key: string;
  sprite: Sprite;
  action: MarioAction;
  useful: boolean;
}

const ITEM_KEYS: Record<Item, string> = {
  mushroom: 'M',
  'fire-flower': 'F',
  'ice-flower': 'I',
  star: 'S',
  yoshi: 'Y',
  life: 'L',
};

const COIN_VALUES = [1, 10, 50];

function controlsFor(mario: Mario): Control[] {
  const alive = !isDead(mario);
  const finds = ITEM_IDS.map((item): Control => ({
    label: ITEM_NAMES[item],
    key: ITEM_KEYS[item],
    sprite: ITEM_ART[item],
    action: { type: 'find', item },
    useful: alive || ITEMS[item].reachesTheDead === true,
  }));
  const coins = COIN_VALUES.map((points, n): Control => ({
    label: describePoints(points),
    key: String(n + 1),
    sprite: COIN,
    action: { type: 'collect', points },
    useful: alive,
  }));
  return [
    ...finds,
    ...coins,
    { label: 'Hit', key: 'H', sprite: BURR, action: { type: 'hit' }, useful: alive },
    {
      label: 'Shoot',
      key: 'X',
      sprite: PROJECTILE_ART[mario.power === 'ice' ? 'ice' : 'fire'],
      action: { type: 'shoot' },
      useful: shoot(mario).events.length > 0,
    },
  ];
}

/** A keyboard with no Latin letters, or with digits under Shift, goes by the place of the key. */
const keyOf = ({ key, code }: KeyboardEvent): string =>
  /^[a-z\d]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, '');

export function Controls({ room }: ViewProps<MarioGame>): VNode {
  const controls = controlsFor(room.state);
  const keysOn = useStore(characterKeys) === 'on';
  // Even what looks useless is sent: the action that makes it useful may be on its way.
  const send = (action: MarioAction): void => void room.act(action).catch(showError);

  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!keysOn || event.repeat || !isShortcut(event)) return;
      const control = controls.find(({ key }) => key === keyOf(event));
      if (!control) return;
      event.preventDefault();
      send(control.action);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });

  return (
    <section class="card mario-controls" aria-label="Controls">
      {controls.map(({ label, key, sprite, action, useful }) => (
        <button
          key={key}
          type="button"
          class="button"
          aria-disabled={!useful}
          aria-keyshortcuts={keysOn ? key : undefined}
          onClick={() => send(action)}
        >
          <SpriteIcon sprite={sprite} />
          {label}
          {keysOn && <kbd aria-hidden="true">{key}</kbd>}
        </button>
      ))}
    </section>
  );
}
