import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import {
  describeTree,
  endsWithTrim,
  type Orchard,
} from '../../../../shared/games/orchard/rules.js';

/** How near the end of the list a reader must be for it to follow new lines. */
const FOLLOW_PX = 24;

/** The lines of every growth so far, given the orchard after each. */
export function Lines({ history }: { history: Orchard[] }): VNode {
  const list = useRef<HTMLOListElement>(null);
  const reader = useRef({ following: true, top: 0 }).current;

  // The list also changes its size, as when a phone is turned.
  useLayoutEffect(() => {
    const box = list.current;
    if (!box) return undefined;
    const observer = new ResizeObserver(() => {
      if (reader.following) box.scrollTop = box.scrollHeight;
    });
    observer.observe(box);
    return () => observer.disconnect();
  }, [history.length]);

  function onScroll(): void {
    if (!list.current) return;
    const { scrollTop, clientHeight, scrollHeight } = list.current;
    if (scrollTop + clientHeight >= scrollHeight - FOLLOW_PX) reader.following = true;
    else if (scrollTop < reader.top) reader.following = false;
    reader.top = scrollTop;
  }

  return (
    <section class="card orchard-lines">
      <h2>The gardener’s notes</h2>
      {history.length === 0 ? (
        <p class="muted">Two seeds are in the ground.</p>
      ) : (
        <ol
          ref={list}
          class="plain-list"
          tabIndex={0}
          aria-label="Notes, oldest first"
          onScroll={onScroll}
        >
          {history.map((orchard) => (
            <Note key={orchard.growths} orchard={orchard} />
          ))}
        </ol>
      )}
    </section>
  );
}

function Note({ orchard: { growths, trees } }: { orchard: Orchard }): VNode {
  // A note never changes, and there may be a thousand.
  return useMemo(
    () => (
      <li class={endsWithTrim(growths) ? 'trimmed' : ''}>
        {endsWithTrim(growths) && <strong>Trimmed after growth {growths}</strong>}
        {trees.map((tree) => (
          <p key={tree.name}>{describeTree(tree)}</p>
        ))}
      </li>
    ),
    [growths],
  );
}
