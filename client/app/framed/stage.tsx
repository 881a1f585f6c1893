import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { LiveRoom } from '../../sdk/index.js';
import { messageOf } from '../kit/notices.js';
import { applyStyles, importView, type ViewModule } from './files.js';
import { mountView } from './mounting.js';

interface Failure {
  heading: string;
  error: unknown;
}

interface StageProps {
  room: LiveRoom;
  replay: boolean;
}

/** The place of the author's view, which is mounted afresh for another `room`. */
export function Stage({ room, replay }: StageProps): VNode {
  const { game } = room.snapshot;
  const place = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<ViewModule | null>(null);
  const [failure, setFailure] = useState<Failure | null>(null);
  const failWith = (heading: string) => (error: unknown) => {
    console.error(error);
    // Later errors tend to follow from the first.
    setFailure((first) => first ?? { heading, error });
  };

  useLayoutEffect(() => {
    const leaving = new AbortController();
    Promise.all([importView(game), applyStyles(game, leaving.signal)]).then(
      ([loaded]) => setView(loaded),
      failWith('This game’s view could not be loaded'),
    );
    return () => leaving.abort();
  }, [game]);

  useLayoutEffect(() => {
    if (!view || !place.current) return undefined;
    setFailure(null);
    const report = failWith('This game’s view ran into an error');
    return mountView(view, place.current, room, { replay }, report);
  }, [view, room, replay]);

  return (
    <>
      {failure && <Failed {...failure} />}
      {!view && !failure && <p class="loading muted">Loading…</p>}
      <div ref={place} class="framed-view" />
    </>
  );
}

function Failed({ heading, error }: Failure): VNode {
  return (
    <section class="card stack framed-failure" role="alert">
      <h2>{heading}</h2>
      <p>
        <code>{messageOf(error)}</code>
      </p>
      <div class="row">
        <button type="button" class="button" onClick={() => location.reload()}>
          Reload
        </button>
        <span class="muted">Your game is safe on the server.</span>
      </div>
    </section>
  );
}
