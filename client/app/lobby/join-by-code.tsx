import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ParlourError } from '../../sdk/index.js';
import { client } from '../kit/client.js';
import { navigate, path, roomPath } from '../kit/navigation.js';
import { messageOf } from '../kit/notices.js';
import { unreachable } from '../kit/reach.js';

/** The path of the room that a code, or a pasted link, leads to. */
async function pathFor(typed: string): Promise<string> {
  const linked = /\/(rooms\/[\w-]+\/?(\?\S*)?)/.exec(typed)?.[1];
  if (linked) return linked;
  if (unreachable.value) throw new ParlourError('UNAVAILABLE', 'The server cannot be reached.');
  return roomPath(await client.find(typed));
}

function problemOf(error: unknown): string {
  if (!(error instanceof ParlourError && error.code === 'RATE_LIMITED')) return messageOf(error);
  const seconds = Math.ceil((error.retryAfterMs ?? 0) / 1000);
  return `There have been too many tries from your network. Try again in ${seconds} s.`;
}

export function JoinByCode(): VNode {
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState('');
  const [busy, setBusy] = useState(false);
  /** A late answer is for nobody once there is a newer try, or the player has gone elsewhere. */
  const tries = useRef(0);
  useLayoutEffect(() => path.onChange(() => tries.current++), []);

  function join(event: Event): void {
    event.preventDefault();
    const attempt = ++tries.current;
    setProblem('');
    setBusy(true);
    pathFor(typed).then(
      (to) => attempt === tries.current && navigate(to),
      (error: unknown) => {
        if (attempt !== tries.current) return;
        setProblem(problemOf(error));
        setBusy(false);
      },
    );
  }

  return (
    <form class="inline-form join-by-code" onSubmit={join}>
      <label class="field">
        <span>Join with a code</span>
        <input
          required
          placeholder="Six letters"
          autocomplete="off"
          autocapitalize="characters"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="go"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <button class="button">{busy && <span class="spinner" />} Go</button>
      {problem && (
        <p class="problem small" role="alert">
          {problem}
        </p>
      )}
    </form>
  );
}
