import type { VNode } from 'preact';
import type { Seat } from '../../../../shared/protocol/index.js';
import type { LiveRoom } from '../../../sdk/index.js';
import { Icon } from '../../kit/icon.js';
import { TaskButton } from '../../kit/task-button.js';
import { ConfirmButton } from './confirm-button.js';
import { SeatBot } from './seat-bot.js';

interface SeatProps {
  room: LiveRoom;
  seat: Seat;
  number: number;
}

/** Keeps a name that is written from right to left from turning the words around it. */
const isolated = (name: string): string => `\u2068${name}\u2069`;

/** For the host. Only a bot that has not played yet goes without a question. */
export function Remove({ room, seat, number }: SeatProps): VNode {
  const remove = (): Promise<void> => room.remove(number);
  const label = (
    <>
      <Icon name="close" />
      <span class="visually-hidden">Remove {seat.name}</span>
    </>
  );
  return seat.bot && room.status === 'waiting' ? (
    <TaskButton class="quiet small square" task={remove}>
      {label}
    </TaskButton>
  ) : (
    <ConfirmButton
      class="quiet small square"
      question={`Remove ${isolated(seat.name)}?`}
      consequence="They can still watch, but cannot play in this room or its rematches."
      yes="Remove"
      task={remove}
    >
      {label}
    </ConfirmButton>
  );
}

export function HandToBot({ room, seat, number }: SeatProps): VNode {
  return (
    <div class="hand-to-bot">
      <SeatBot
        room={room}
        number={number}
        class="small"
        levelLabel={`Level of the bot for ${seat.name}`}
      >
        Let a bot play<span class="visually-hidden"> for {seat.name}</span>
      </SeatBot>
    </div>
  );
}

/** Gives up this viewer's own seat. It asks first in mid-game, or if they would stop hosting. */
export function Leave({ room, number }: Omit<SeatProps, 'seat'>): VNode {
  const waiting = room.status === 'waiting';
  const label = waiting ? 'Stand up' : 'Leave the game';
  const leave = (): Promise<void> => room.remove(number);
  if (waiting && !room.host)
    return (
      <TaskButton class="small" task={leave}>
        {label}
      </TaskButton>
    );

  const heir = room.seats.find((seat, n) => seat && !seat.bot && !seat.left && n !== number);
  const handover = `${heir ? isolated(heir.name) : 'The next to sit down'} will be the host in your place.`;
  const consequences = [!waiting && 'The game goes on without you.', room.host && handover];
  return (
    <ConfirmButton
      class={waiting ? '' : 'small'}
      question={`${label}?`}
      consequence={consequences.filter(Boolean).join(' ')}
      yes={label}
      task={leave}
    >
      {label}
    </ConfirmButton>
  );
}
