import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { opponent, type Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahAction } from '../../../../shared/games/kalah/schemas.js';
import { claimableAt } from '../../../../shared/games/kalah/state.js';
import type { ViewProps } from '../../kit/game-page.js';
import { TaskButton, useCountdown } from '../../kit/index.js';
import { castOf, clockInWords } from './words.js';

/** The countdown to a claim stays out of sight while the opponent may just be thinking. */
const COUNTDOWN_MS = 8 * 60_000;

interface EndGameProps extends ViewProps<Kalah> {
  /** The side that this viewer acts for. */
  side: Side;
}

/** Every way to end a game other than playing it out. */
export function EndGameControls({ room, side }: EndGameProps): VNode {
  const { drawOffer, turn } = room.state;
  const { open } = room.snapshot;
  const { names } = castOf(room);
  const againstPerson = !room.seats[opponent(side)]?.bot;
  // In an open room a late action would count for the other side.
  const act = (type: Exclude<KalahAction['type'], 'sow'>) => () =>
    room.act({ type }, open ? { after: room.seq } : {});

  return (
    <>
      {drawOffer === opponent(side) && (
        <div class="kalah-prompt row">
          <p>{names[drawOffer]} offers a draw.</p>
          <TaskButton class="primary small" task={act('accept-draw')}>
            Accept the draw
          </TaskButton>
          <TaskButton class="small" task={act('decline-draw')}>
            Decline
          </TaskButton>
        </div>
      )}
      {againstPerson && turn !== side && <Claim room={room} claim={act('claim-win')} />}
      <Resign
        key={side}
        question={open ? `Resign for ${names[side]}?` : 'Resign this game?'}
        resign={act('resign')}
      >
        {againstPerson && drawOffer !== opponent(side) && (
          <TaskButton class="small" disabled={drawOffer === side} task={act('offer-draw')}>
            {drawOffer === side ? 'Draw offered' : 'Offer a draw'}
          </TaskButton>
        )}
      </Resign>
    </>
  );
}

interface ResignProps {
  question: string;
  resign: () => Promise<unknown>;
  /** Buttons to show beside it, until it asks. */
  children: VNode | false;
}

function Resign({ question, resign, children }: ResignProps): VNode {
  const [asking, setAsking] = useState<boolean>();
  const safe = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (asking !== undefined) safe.current?.focus();
  }, [asking]);

  return (
    <div
      class={asking ? 'kalah-prompt row' : 'row'}
      role="group"
      aria-label={asking ? question : 'End the game'}
    >
      {asking ? <p>{question}</p> : children}
      {asking && (
        <TaskButton class="danger small" task={resign}>
          Yes, resign
        </TaskButton>
      )}
      <button type="button" class="button small" ref={safe} onClick={() => setAsking(!asking)}>
        {asking ? 'Keep playing' : 'Resign'}
      </button>
    </div>
  );
}

function Claim({
  room,
  claim,
}: ViewProps<Kalah> & { claim: () => Promise<unknown> }): VNode | null {
  const from = claimableAt(room.state);
  const wait = useCountdown(room, from, 1000);
  if (from === null || wait > COUNTDOWN_MS) return null;
  if (wait > 0) {
    return (
      <p class="muted small">If no move comes, you can claim the win in {clockInWords(wait)}.</p>
    );
  }
  return (
    <div class="kalah-prompt row">
      <p role="status">Your opponent has not moved for ten minutes.</p>
      <TaskButton class="primary small" task={claim}>
        Claim the win
      </TaskButton>
    </div>
  );
}
