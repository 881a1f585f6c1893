import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Game } from '../../../shared/game/game.js';
import type { LiveRoom } from '../../sdk/index.js';
import { GroupRematch } from './group-rematch.js';
import { Icon } from './icon.js';
import { Link, roomPath } from './navigation.js';
import { chime } from './sound.js';
import { TaskButton } from './task-button.js';

interface RematchProps<G extends Game> {
  room: LiveRoom<G>;
  /** Such as "Play again" or "Plant another". */
  label?: string;
  /** For a game that allows a rematch before it is finished. */
  allowed?: boolean;
  /** Shows requests and their answers, but no way to make the first. */
  onlyIfAsked?: boolean;
}

/**
 * Asks for a rematch, answers a request, or links to one that was played. The frame takes viewers
 * to a new one.
 */
export function Rematch<G extends Game>({
  room,
  label = room.snapshot.minSeats === undefined ? 'Rematch' : 'Play again',
  allowed = room.status === 'finished',
  onlyIfAsked = false,
}: RematchProps<G>): VNode | null {
  const { next, seats } = room.snapshot;
  const { standing, asker, callOff } = useRequests(room);
  if (onlyIfAsked && (next || standing === 'none')) return null;
  if (next) {
    return (
      <Link class="button" to={roomPath(next)}>
        Go to the next game <Icon name="next" />
      </Link>
    );
  }
  // A room that was closed with a seat still free had no game to play again.
  if (!allowed || seats.includes(null) || room.snapshot.reserved) return null;
  if (room.snapshot.minSeats !== undefined) return <GroupRematch room={room} label={label} />;

  const mayAsk = room.seat !== null || seats.every((seat) => seat?.bot);
  const withdraws = standing === 'asking';
  return (
    <div class="row" data-rematch={standing}>
      {mayAsk && (
        <div class="row">
          <TaskButton class="primary" disabled={withdraws} task={() => room.rematch()}>
            {standing === 'asked' ? (
              <>
                Accept<span class="visually-hidden"> the rematch</span>
              </>
            ) : (
              <>
                <Icon name="again" /> {label}
              </>
            )}
          </TaskButton>
          {(withdraws || standing === 'asked') && (
            <TaskButton key={standing} task={callOff}>
              {withdraws ? 'Withdraw' : 'Decline'}
            </TaskButton>
          )}
        </div>
      )}
      <span class="small" role={onlyIfAsked ? 'alert' : 'status'}>
        {withdraws && 'Waiting for an answer…'}
        {standing === 'declined' && 'The rematch was declined.'}
        {standing === 'asked' && (
          <>
            <bdi>{asker}</bdi> wants a rematch.
          </>
        )}
      </span>
    </div>
  );
}

interface Requests {
  /** Whether this viewer is asking, is being asked, or has been turned down. */
  standing: 'none' | 'asking' | 'asked' | 'declined';
  asker: string | undefined;
  /** Withdraws this viewer's request, and declines the others'. */
  callOff: () => Promise<void>;
}

function useRequests<G extends Game>(room: LiveRoom<G>): Requests {
  const { seat, seats, snapshot } = room;
  const asker = seats.find((each) => each?.rematch && !each.bot)?.name;
  const asking = seat !== null && seats[seat]?.rematch === true;
  const asked = asker !== undefined && !asking;

  // The room says only that a request is gone. If this page did not withdraw it, it was declined.
  const [declined, setDeclined] = useState(false);
  const hoping = useRef(false);
  useLayoutEffect(() => {
    setDeclined(hoping.current && !asking && !asked);
    hoping.current = asking;
    if (asked && seat !== null && !snapshot.next) chime();
  }, [asking, asked]);

  return {
    standing: asking ? 'asking' : asked ? 'asked' : declined ? 'declined' : 'none',
    asker,
    async callOff() {
      hoping.current = false;
      await room.rematch({ want: false }).catch((error: unknown) => {
        hoping.current = asking;
        throw error;
      });
    },
  };
}
