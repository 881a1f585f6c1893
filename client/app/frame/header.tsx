import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { client } from '../kit/client.js';
import { Icon } from '../kit/icon.js';
import { identified, useIsUser, useOwnName } from '../kit/identity.js';
import { Link } from '../kit/navigation.js';
import { sound } from '../kit/sound.js';
import { useStore } from '../kit/store.js';
import { Dialog } from './dialog.js';
import mark from './mark.svg';
import { Profile } from './profile.js';

export function Header(): VNode {
  const name = useOwnName();
  const known = useStore(identified);
  const title = useIsUser() ? 'Your name' : 'Your name and key';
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
          {!client.refusal && (
            <button type="button" class="button quiet me" onClick={() => setEditing(true)}>
              <Icon name="person" />
              <span class="visually-hidden">{title}: </span>
              <bdi>{known && name}</bdi>
            </button>
          )}
        </div>
      </header>
      {editing && !client.refusal && (
        <Dialog title={title} onClose={close}>
          <Profile onDone={close} />
        </Dialog>
      )}
    </>
  );
}
