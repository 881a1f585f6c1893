import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { opponent, type Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import { claimableAt, mayAnswerDraw } from '../../../../shared/games/kalah/state.js';
import type { LiveRoom } from '../../../sdk/index.js';
import type { ViewProps } from '../../kit/game-page.js';
import { announce, TaskButton, useCountdown, useLasting } from '../../kit/index.js';
import { actingSide, taskOf } from './acting.js';
import { castOf, clockInWords } from './words.js';

/** The countdown to a claim stays out of sight while the opponent may just be thinking. */
const COUNTDOWN_MS = 8 * 60_000;
/** Somebody who only reloads has not left. */
const GRACE_MS = 3000;

type RoomProps = ViewProps<Kalah>;

/** What a player must not miss. It stays in sight, by the board. */
export function Notices({ room, children }: RoomProps & { children: ComponentChildren }): VNode {
  const side = actingSide(room);
  return (
    <div class="kalah-notices">
      {children}
      {side !== null && <TakebackOffer room={room} side={side} />}
      {side !== null && <DrawOffer room={room} side={side} />}
      <Absence room={room} />
    </div>
  );
}

export function Notice({ text, children }: { text: string; children?: ComponentChildren }): VNode {
  return (
    <div class="kalah-prompt">
      <p>{text}</p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

function Answers({ room, to }: RoomProps & { to: 'draw' | 'takeback' }): VNode {
  return (
    <>
      <TaskButton class="primary small" task={taskOf(room, `accept-${to}`)}>
        Accept<span class="visually-hidden"> the {to}</span>
      </TaskButton>
      <TaskButton class="small" task={taskOf(room, `decline-${to}`)}>
        Decline
      </TaskButton>
    </>
  );
}

function TakebackOffer({ room, side }: RoomProps & { side: Side }): VNode | null {
  const asker = opponent(side);
  if (room.state.takebackOffer !== asker) return null;
  return (
    <Notice text={`${castOf(room).names[asker]} asks to take back a move.`}>
      <Answers room={room} to="takeback" />
    </Notice>
  );
}

function DrawOffer({ room, side }: RoomProps & { side: Side }): VNode | null {
  const { drawOffer } = room.state;
  if (drawOffer === undefined) return null;
  const { names } = castOf(room);
  const offer = `${names[drawOffer]} offers a draw.`;
  if (mayAnswerDraw(room.state, side)) {
    return (
      <Notice text={offer}>
        <Answers room={room} to="draw" />
      </Notice>
    );
  }
  // A shared game that version 0.1.0 began.
  const later = `${offer} ${names[opponent(side)]} can answer after this turn.`;
  return room.snapshot.open ? <Notice text={later} /> : null;
}

/** That the opponent has left or does not move, and what can be done about it. */
function Absence({ room }: RoomProps): VNode | null {
  const left = useDeparture(room);
  const from = waitsForPerson(room) ? claimableAt(room.state) : null;
  const wait = useCountdown(room, from, 1000);
  const due = from !== null && wait === 0;
  useEffect(() => {
    if (due) announce('You can claim the win.');
  }, [due]);

  if (due) {
    return (
      <Notice text={left ?? 'Your opponent has not moved for ten minutes.'}>
        <TaskButton class="primary small" task={taskOf(room, 'claim-win')}>
          Claim the win
        </TaskButton>
      </Notice>
    );
  }
  if (from !== null && (left || wait <= COUNTDOWN_MS)) {
    const claim = `can claim the win in ${clockInWords(wait)}.`;
    return <Notice text={left ? `${left} You ${claim}` : `If no move comes, you ${claim}`} />;
  }
  return left ? <Notice text={left} /> : null;
}

function waitsForPerson(room: LiveRoom<Kalah>): boolean {
  const { turn } = room.state;
  return actingSide(room) === opponent(turn) && !room.seats[turn]?.bot;
}

/** Says who has left, for as long as a move or a rematch depends on them. */
function useDeparture(room: LiveRoom<Kalah>): string | null {
  const { names, you } = castOf(room);
  const needed = room.status === 'playing' || (you !== null && room.seats[you]?.rematch);
  const away = names.filter((_, side) => {
    const seat = room.seats[side];
    return seat && !seat.bot && side !== you && !room.presence.online[side];
  });
  const words =
    needed && !room.snapshot.next && room.connected && away.length > 0
      ? `${away.join(' and ')} ${away.length > 1 ? 'have' : 'has'} left.`
      : null;

  const left = useLasting(words !== null, GRACE_MS) ? words : null;
  useEffect(() => {
    if (left) announce(left);
  }, [left]);
  return left;
}
