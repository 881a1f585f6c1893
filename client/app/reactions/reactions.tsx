import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Reaction } from '../../../shared/games/reactions.js';
import type { LiveRoom } from '../../sdk/index.js';
import { announce } from '../kit/notices.js';
import { remembered, useStore } from '../kit/store.js';
import { Digest } from './digest.js';
import { FACES, isReaction } from './faces.js';
import { Picker } from './picker.js';
import './reactions.css';
import type { Cheer } from './tally.js';
import { inSpeech, nameOf, whyNotSent } from './words.js';

const SHOWN = { everyMs: 500, keepMs: 4000 };
/** A screen reader has the game to tell of as well. */
const SPOKEN = { everyMs: 10_000, keepMs: 0 };
const REFUSAL_MS = 6000;
const MOST_COUNTED = 99;

/** 'on' or 'off'. */
const listening = remembered('reactions', 'on');

/** All of it stays within the room's heading, so it never covers or moves a game. */
export function Reactions({ room }: { room: LiveRoom }): VNode {
  const muted = useStore(listening) === 'off';
  const [cheers, setCheers] = useState<Cheer[]>([]);
  const [refusal, setRefusal] = useState<{ text: string } | null>(null);
  const shown = useMemo(() => new Digest(SHOWN, setCheers), []);

  useLayoutEffect(() => {
    const stop = muted ? undefined : listen(room, shown);
    return () => {
      stop?.();
      shown.clear();
      setCheers([]);
    };
  }, [room, muted]);

  useEffect(() => {
    const timer = refusal ? setTimeout(() => setRefusal(null), REFUSAL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [refusal]);

  const send = (reaction: Reaction): void => {
    setRefusal(null);
    room.signal(reaction).then(
      () => {
        shown.add('you', reaction);
        announce(`${FACES[reaction].label} sent.`);
      },
      (error: unknown) => setRefusal({ text: whyNotSent(error) }),
    );
  };

  return (
    <div class="reactions">
      {refusal ? (
        <p class="reactions-strip refusal" role="alert">
          {refusal.text}
        </p>
      ) : (
        <div class="reactions-strip" aria-hidden="true">
          {cheers.map((cheer) => (
            <Bubble key={cheer.sender} cheer={cheer} name={nameOf(cheer, room)} />
          ))}
        </div>
      )}
      <Picker muted={muted} onMute={() => (listening.value = muted ? 'on' : 'off')} onPick={send} />
    </div>
  );
}

/** Shows and speaks the others' reactions. Returns a function that stops it. */
function listen(room: LiveRoom, shown: Digest): () => void {
  const spoken = new Digest(SPOKEN, (cheers) => {
    if (cheers.length > 0) announce(inSpeech(cheers, room));
  });
  const stop = room.onSignal(({ seat, host, data }) => {
    if (!isReaction(data)) return;
    for (const digest of [shown, spoken]) digest.add(seat ?? (host ? 'host' : 'crowd'), data);
  });
  return () => {
    stop();
    spoken.clear();
  };
}

function Bubble({ cheer: { reactions, count }, name }: { cheer: Cheer; name: string }): VNode {
  return (
    <span class="cheer">
      <span class="emoji">{reactions.map((reaction) => FACES[reaction].emoji)}</span>
      <bdi>{name}</bdi>
      {count > reactions.length && (
        <span class="muted">×{count > MOST_COUNTED ? `${MOST_COUNTED}+` : count}</span>
      )}
    </span>
  );
}
