import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { TOKEN_LENGTH } from '../../../shared/protocol.js';
import { connect } from '../../sdk/index.js';
import { client, connectAs, playerName, root } from '../kit/client.js';
import { messageOf } from '../kit/notices.js';
import { remembered } from '../kit/store.js';
import { CopyField } from './copy-field.js';

/** Kept so that trying another key cannot lose this browser's seats. */
const earlierKey = remembered('earlier-token');

async function adoptKey(token: string): Promise<void> {
  if (token.length < TOKEN_LENGTH.min || token.length > TOKEN_LENGTH.max) {
    throw new Error(`A player key has ${TOKEN_LENGTH.min} to ${TOKEN_LENGTH.max} characters.`);
  }
  if (token === client.token) throw new Error('This browser already uses that key.');
  const trial = connectAs(token);
  const [newest] = await trial.myRooms().finally(() => trial.close());
  playerName.value = newest?.room.seats[newest.seat]?.name ?? playerName.value;
  earlierKey.value = client.token;
  // The SDK keeps the token that it is given.
  connect(root, { token }).close();
  location.reload();
}

export function PlayerKey(): VNode {
  const [key, setKey] = useState('');
  const [problem, setProblem] = useState('');
  const adopt = (token: string): void => {
    adoptKey(token).catch((error: unknown) => setProblem(messageOf(error)));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    adopt(key.trim());
  };
  return (
    <div class="stack">
      <p class="small muted">
        Copy this key, and paste it here in the other browser. Keep it to yourself: whoever has it
        can play in your seats.
      </p>
      <CopyField label="Your player key" value={client.token} />
      <form class="inline-form" onSubmit={submit}>
        <label class="field">
          <span>Key from another browser</span>
          <input
            required
            autocomplete="off"
            autocapitalize="off"
            spellcheck={false}
            value={key}
            onInput={(event) => setKey(event.currentTarget.value)}
          />
        </label>
        <button class="button">Use key</button>
      </form>
      {problem && (
        <p class="small problem" role="alert">
          {problem}
        </p>
      )}
      {earlierKey.value && (
        <button type="button" class="button" onClick={() => adopt(earlierKey.value)}>
          Go back to the earlier key
        </button>
      )}
    </div>
  );
}
