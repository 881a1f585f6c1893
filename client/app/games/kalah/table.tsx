import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { flagFallsAt, timeLeft, type Clock } from '../../../../shared/game/clock.js';
import { opponent, type Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { playSound, useCountdown } from '../../kit/index.js';
import { Board, type BoardProps } from './board/board.js';
import { castOf, clockInWords } from './words.js';

const LOW_MS = 10_000;

interface TableProps extends ViewProps<Kalah>, Omit<BoardProps, 'names'> {
  /** The side whose name is lit. */
  active: Side | null;
  clock: Clock | undefined;
}

/** The board, with a player on either side of it. */
export function Table({ room, active, clock, ...board }: TableProps): VNode {
  const { names, you } = castOf(room);
  const player = (side: Side): VNode => (
    <div class="kalah-player kalah-side" data-side={side} data-active={side === active}>
      <span class="name">{names[side]}</span>
      {side === you && <span class="you">you</span>}
      {clock && <ClockFace room={room} clock={clock} side={side} name={names[side]} />}
    </div>
  );
  return (
    <div class="kalah-table baize">
      {player(opponent(board.near))}
      <Board {...board} names={names} />
      {player(board.near)}
    </div>
  );
}

interface ClockProps extends ViewProps<Kalah> {
  clock: Clock;
  side: Side;
  name: string;
}

function ClockFace({ room, clock, side, name }: ClockProps): VNode {
  const running = clock.running?.seat === side;
  useCountdown(room, running ? flagFallsAt(clock) : null, 100);
  const left = timeLeft(clock, side, room.now());
  const low = left < LOW_MS;
  const warn = low && running && side === room.seat;
  useEffect(() => {
    if (warn) playSound({ hz: 440, ms: 90 }, { hz: 440, ms: 90, afterMs: 160 });
  }, [warn]);
  return (
    <span
      class="clock"
      role="timer"
      aria-label={`Clock of ${name}`}
      data-running={running}
      data-low={low}
    >
      {clockInWords(left)}
    </span>
  );
}
