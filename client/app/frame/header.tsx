import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { playerName } from '../kit/client.js';
import { Icon } from '../kit/icon.js';
import { Link } from '../kit/navigation.js';
import { sound } from '../kit/sound.js';
import { useStore } from '../kit/store.js';
import { Dialog } from './dialog.js';
import mark from './mark.svg';
import { Profile } from './profile.js';

export function Header(): VNode {
  const name = useStore(playerName);
  const audible = useStore(sound) === 'on';
  const [editing, setEditing] = useState(false);
  const close = (): void => setEditing(false);
  return (
    <>
      <header class="masthead">
        <div class="page">
          <Link to="" class="wordmark">
            <img src={mark} alt="" width={32} height={32} />
            Parlour
          </Link>
          <button
            type="button"
            class="button quiet square"
            aria-label="Sound"
            aria-pressed={audible}
            onClick={() => (sound.value = audible ? 'off' : 'on')}
          >
            <Icon name={audible ? 'sound' : 'muted'} />
          </button>
          <button type="button" class="button quiet me" onClick={() => setEditing(true)}>
            <Icon name="person" />
            <span class="visually-hidden">Your name and key: </span>
            <bdi>{name}</bdi>
          </button>
        </div>
      </header>
      {editing && (
        <Dialog title="Your name and key" onClose={close}>
          <Profile onDone={close} />
        </Dialog>
      )}
    </>
  );
}
