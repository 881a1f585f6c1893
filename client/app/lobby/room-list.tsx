import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ParlourError } from '../../sdk/index.js';
import { Denial } from '../kit/denial.js';
import { TaskButton } from '../kit/task-button.js';

const SHOWN = { atFirst: 5, further: 25 };

interface RoomListProps {
  title: string;
  /** Fetches further rooms, if the server has any. */
  loadMore?: () => Promise<void>;
  children: VNode[];
}

export function DeniedList({ title, error }: { title: string; error: ParlourError }): VNode {
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <Denial error={error} />
    </section>
  );
}

export function RoomList({ title, loadMore, children }: RoomListProps): VNode {
  const [limit, setLimit] = useState(SHOWN.atFirst);
  const list = useRef<HTMLUListElement>(null);
  /** The first of the rows that were last asked for, where reading goes on. */
  const firstNew = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (firstNew.current === null) return;
    list.current?.children[firstNew.current]?.querySelector('a')?.focus({ preventScroll: true });
    firstNew.current = null;
  }, [limit]);

  async function showMore(): Promise<void> {
    const shown = Math.min(limit, children.length);
    if (children.length < shown + SHOWN.further) await loadMore?.();
    firstNew.current = shown;
    setLimit(shown + SHOWN.further);
  }

  function showFewer(): void {
    setLimit(SHOWN.atFirst);
    list.current?.parentElement?.scrollIntoView({ block: 'start' });
  }

  const hasMore = children.length > limit || loadMore !== undefined;
  const hasExtra = Math.min(limit, children.length) > SHOWN.atFirst;
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children.length === 0 ? (
        <p class="small muted">
          The other tables are quiet. Games that people start appear here, to join or to watch.
        </p>
      ) : (
        <ul ref={list} class="plain-list room-list">
          {children.slice(0, limit)}
        </ul>
      )}
      {(hasMore || hasExtra) && (
        <div class="row room-list-length">
          {hasMore && (
            <TaskButton class="quiet small" task={showMore}>
              Show more
            </TaskButton>
          )}
          {hasExtra && (
            <button type="button" class="button quiet small" onClick={showFewer}>
              Show fewer
            </button>
          )}
        </div>
      )}
    </section>
  );
}
