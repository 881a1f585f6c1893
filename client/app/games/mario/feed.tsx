import type { VNode } from 'preact';
import type { MarioGame } from '../../../../shared/games/mario/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { useRoomLog } from '../../kit/index.js';
import { tell } from './story.js';

const SHOWN = 50;

export function Feed({ room }: ViewProps<MarioGame>): VNode {
  const told = useRoomLog(room)
    .filter(({ events }) => events.length > 0)
    .slice(-SHOWN)
    .reverse();
  return (
    <section class="card mario-feed">
      <h2>What happened</h2>
      {told.length === 0 ? (
        <p class="muted">Nothing yet.</p>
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
