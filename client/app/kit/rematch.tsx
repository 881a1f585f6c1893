import type { VNode } from 'preact';
import type { Game } from '../../../shared/game/game.js';
import type { LiveRoom } from '../../sdk/index.js';
import { Icon } from './icon.js';
import { Link, roomPath } from './navigation.js';
import { TaskButton } from './task-button.js';

interface RematchProps<G extends Game> {
  room: LiveRoom<G>;
  /** Such as "Play again" or "Plant another". */
  label?: string;
  /** For a game that allows a rematch before it is finished. */
  allowed?: boolean;
}

/** Asks for a rematch, or links to one that was played. The frame takes viewers to a new one. */
export function Rematch<G extends Game>({
  room,
  label = 'Rematch',
  allowed = room.status === 'finished',
}: RematchProps<G>): VNode | null {
  const { next, seats } = room.snapshot;
  if (next) {
    return (
      <Link class="button" to={roomPath(next)}>
        Go to the next game <Icon name="next" />
      </Link>
    );
  }
  // A room that was closed with a seat still free had no game to play again.
  if (!allowed || seats.includes(null)) return null;

  const asker = seats.find((seat) => seat?.rematch && !seat.bot);
  const asked = room.seat !== null && seats[room.seat]?.rematch;
  const mayAsk = room.seat !== null || seats.every((seat) => seat?.bot);
  return (
    <div class="row">
      {mayAsk && (
        <TaskButton class="primary" disabled={asked} task={() => room.rematch()}>
          <Icon name="again" /> {asker && !asked ? 'Accept the rematch' : label}
        </TaskButton>
      )}
      <span class="small" role="status">
        {asked && 'Waiting for an answer…'}
        {asker && !asked && (
          <>
            <bdi>{asker.name}</bdi> wants a rematch.
          </>
        )}
      </span>
    </div>
  );
}
