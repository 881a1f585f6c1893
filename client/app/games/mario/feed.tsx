import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { MarioGame } from '../../../../shared/games/mario/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { useRoomLog } from '../../kit/index.js';
import { tell } from './story.js';

const SHOWN = 50;
/** How many entries to read: at first, and if too few of those have events, as a dead Mario's. */
const TAIL = { short: 100, long: 1000 };

export function Feed({ room }: ViewProps<MarioGame>): VNode {
  const [tail, setTail] = useState(TAIL.short);
  const log = useRoomLog(room, tail);
  const told = log
    .filter(({ events }) => events.length > 0)
    .slice(-SHOWN)
    .reverse();
  const tooFew = told.length < SHOWN && (log[0]?.seq ?? 0) > 0;
  useLayoutEffect(() => {
    if (tooFew) setTail(TAIL.long);
  }, [tooFew]);

  return (
    <section class="card mario-feed">
      <h2>What happened</h2>
      {told.length === 0 ? (
        <p class="muted">{tooFew ? 'Nothing lately.' : 'Nothing yet.'}</p>
      ) : (
        <ol class="plain-list" tabIndex={0} aria-label="What happened, newest first">
          {told.map(({ seq, events, state }) => (
            <li key={seq}>{tell(events, state)}</li>
          ))}
        </ol>
      )}
    </section>
  );
}
