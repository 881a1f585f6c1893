import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { brokenNameRule, cutName, tidyName } from '../../../shared/protocol/names.js';
import { MAX_NAME_LENGTH } from '../../../shared/protocol/index.js';
import { playerName } from '../kit/client.js';
import { fixedName, useIsUser } from '../kit/identity.js';
import { Lazy } from './lazy.js';
import { rename } from './renaming.js';

/** Empty when the name will do. */
function objectionTo(name: string): string {
  if (!name) return 'Type a name that can be seen.';
  const rule = brokenNameRule(name);
  return rule ? `A name may have ${rule}.` : '';
}

export function Profile({ onDone }: { onDone: () => void }): VNode {
  const isUser = useIsUser();
  const name = fixedName();
  return (
    <>
      {name === undefined ? (
        <NameForm label="Name" action="Save" onDone={onDone} />
      ) : (
        <p>
          You play as{' '}
          <strong>
            <bdi>{name}</bdi>
          </strong>
          . This name comes from your account, so it cannot be changed here.
        </p>
      )}
      {isUser ? (
        <p class="small muted">Your games are there on any device where you log in.</p>
      ) : (
        <KeyFold />
      )}
    </>
  );
}

interface NameFormProps {
  label: string;
  /** The label of its button. */
  action: string;
  onDone: () => void;
}

export function NameForm({ label, action, onDone }: NameFormProps): VNode {
  const [typed, setTyped] = useState(playerName.value);
  const whole = tidyName(typed);
  const name = tidyName(cutName(whole));
  const save = (event: Event): void => {
    event.preventDefault();
    rename(name);
    onDone();
  };
  return (
    <>
      <form class="inline-form" onSubmit={save}>
        <label class="field">
          <span>{label}</span>
          <input
            ref={(input) => input?.setCustomValidity(objectionTo(name))}
            required
            dir="auto"
            autocomplete="nickname"
            value={typed}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button class="button primary">{action}</button>
      </form>
      {name !== whole && (
        <p class="muted small" role="status">
          A name has at most {MAX_NAME_LENGTH} characters, so yours will be <bdi>{name}</bdi>
        </p>
      )}
    </>
  );
}

function KeyFold(): VNode {
  const [showsKey, setShowsKey] = useState(false);
  return (
    <details class="fold" onToggle={() => setShowsKey(true)}>
      <summary>Carry your games to another browser</summary>
      {showsKey && (
        <Lazy load={async () => (await import('./player-key.js')).PlayerKey} props={{}} />
      )}
    </details>
  );
}
