import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_NAME_LENGTH } from '../../../shared/protocol.js';
import { playerName } from '../kit/client.js';
import { PlayerKey } from './player-key.js';

export function Profile({ onDone }: { onDone: () => void }): VNode {
  const [name, setName] = useState(playerName.value);
  const rename = (event: Event): void => {
    event.preventDefault();
    playerName.value = name.trim();
    onDone();
  };
  return (
    <>
      <form class="inline-form" onSubmit={rename}>
        <label class="field">
          <span>Name</span>
          <input
            required
            pattern=".*\S.*"
            dir="auto"
            autocomplete="nickname"
            maxLength={MAX_NAME_LENGTH}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button class="button primary">Save</button>
      </form>
      <details class="fold">
        <summary>Carry your games to another browser</summary>
        <PlayerKey />
      </details>
    </>
  );
}
