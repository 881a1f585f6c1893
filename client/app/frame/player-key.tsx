import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { TOKEN_LENGTH, type OwnRoom } from '../../../shared/protocol/index.js';
import { client, connectAs, playerName } from '../kit/client.js';
import { messageOf } from '../kit/notices.js';
import { CopyField } from './copy-field.js';
import { earlierKeys, switchKey } from './keyring.js';
import { adoptName } from './renaming.js';

interface Player {
  key: string;
  /** The newest page of them. */
  games: OwnRoom<number | null>[];
  hasMore: boolean;
}

type Trial = 'checking' | { problem: string } | { gameless: Player } | null;

async function lookUp(key: string): Promise<Player> {
  const trial = connectAs(key);
  const { rooms, cursor } = await trial.listMyRooms().finally(() => trial.close());
  return { key, games: rooms, hasMore: cursor !== null };
}

/** The page's own keys are lower-case hex, which phones capitalise and messages break up. */
async function lookUpTyped(text: string): Promise<Player> {
  const typed = text.trim();
  const tidy = /^[0-9a-f]{32}$/.exec(typed.replace(/[\s\p{Cf}]/gu, '').toLowerCase())?.[0] ?? typed;
  if (tidy.length < TOKEN_LENGTH.min || typed.length > TOKEN_LENGTH.max) {
    throw new Error(`A player key has ${TOKEN_LENGTH.min} to ${TOKEN_LENGTH.max} characters.`);
  }
  if (tidy === client.token) throw new Error('This browser already uses that key.');
  const asTyped = await lookUp(typed);
  return asTyped.games.length > 0 || tidy === typed ? asTyped : lookUp(tidy);
}

const nameOf = ({ games }: Player): string | undefined =>
  games.flatMap(({ room, seat }) => (seat === null ? [] : (room.seats[seat]?.name ?? [])))[0];

function become(player: Player): void {
  switchKey(player.key);
  adoptName(nameOf(player) ?? playerName.value);
}

export function PlayerKey(): VNode {
  const [text, setText] = useState('');
  const [trial, setTrial] = useState<Trial>(null);
  const attempt = (task: () => Promise<void> | void): void => {
    setTrial('checking');
    Promise.resolve()
      .then(task)
      .catch((error: unknown) => setTrial({ problem: messageOf(error) }));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (trial === 'checking') return;
    attempt(async () => {
      const player = await lookUpTyped(text);
      if (player.games.length > 0) become(player);
      else setTrial({ gameless: player });
    });
  };
  const outcome = trial === 'checking' ? null : trial;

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
            value={text}
            onInput={(event) => {
              setText(event.currentTarget.value);
              if (outcome) setTrial(null);
            }}
          />
        </label>
        <button class="button" aria-disabled={trial === 'checking'}>
          Use key
        </button>
      </form>
      {outcome && (
        <p class="small problem" role="alert">
          {'problem' in outcome
            ? outcome.problem
            : 'That key has no games here. Check it for a typing mistake.'}
        </p>
      )}
      {outcome && 'gameless' in outcome && (
        <button
          type="button"
          class="button"
          onClick={() => attempt(() => become(outcome.gameless))}
        >
          Use it anyway
        </button>
      )}
      {earlierKeys().map((key, n) => (
        <EarlierKey
          key={key}
          token={key}
          label={n === 0 ? 'Go back to the earlier key' : 'Go back to an older key'}
          onChoose={(player) => attempt(() => become(player))}
        />
      ))}
    </div>
  );
}

interface EarlierKeyProps {
  token: string;
  label: string;
  onChoose: (player: Player) => void;
}

function EarlierKey({ token, label, onChoose }: EarlierKeyProps): VNode {
  const [player, setPlayer] = useState<Player>();
  useEffect(() => void lookUp(token).then(setPlayer, () => undefined), [token]);
  const count = player?.games.length;
  return (
    <div class="earlier-key" role="group" aria-label={`Key that starts ${token.slice(0, 6)}`}>
      <span class="small">
        <code>{token.slice(0, 6)}…</code>{' '}
        {player && count ? (
          <>
            <bdi>{nameOf(player) ?? 'No name'}</bdi>, {player.hasMore && 'over '}
            {count} {count === 1 ? 'game' : 'games'}
          </>
        ) : (
          <span class="muted">{player && 'no games'}</span>
        )}
      </span>
      <button
        type="button"
        class="button small"
        onClick={() => onChoose(player ?? { key: token, games: [], hasMore: false })}
      >
        {label}
      </button>
    </div>
  );
}
