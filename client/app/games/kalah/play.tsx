import type { VNode } from 'preact';
import { stopClock } from '../../../../shared/game/clock.js';
import type { Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { Rematch } from '../../kit/index.js';
import { lifted } from './board/frames.js';
import { usePlayback } from './board/playback.js';
import { EndGameControls } from './end-game-controls.js';
import { MoveList } from './move-list.js';
import type { Move } from './moves.js';
import { useSowing } from './sowing.js';
import { Table } from './table.js';
import { castOf, moveInWords, resultInWords, turnInWords } from './words.js';

/** A board that is further behind than this skips ahead. */
const MAX_QUEUED_MOVES = 16;

export interface GameProps extends ViewProps<Kalah> {
  moves: Move[];
  near: Side;
  /** Reviews the position after so many moves. `null` returns to the game. */
  onReview: (ply: number | null) => void;
}

/** The game as it stands. */
export function Play({ room, moves, near, onReview }: GameProps): VNode {
  const { state, status } = room;
  const cast = castOf(room);
  const { move, frame } = usePlayback(state, moves.slice(-MAX_QUEUED_MOVES));
  const last = move ?? moves.at(-1);
  // Nobody should move in a position that they have not begun to see.
  const behind = last !== moves.at(-1);
  const side = status !== 'playing' ? null : room.snapshot.open ? state.turn : cast.you;
  const { sent, sow } = useSowing(room, side === state.turn && !behind);

  const over = status === 'finished' && !move;
  const active = status === 'waiting' || over ? null : behind && move ? move.seat : state.turn;
  const result = resultInWords(cast, state);
  const headline =
    active !== null ? turnInWords(cast, active) : over ? result.title : 'Waiting for an opponent';

  return (
    <>
      <Table
        room={room}
        state={state}
        frame={frame ?? (sent === undefined ? undefined : lifted(state, sent))}
        near={near}
        active={active}
        clock={
          state.clock && status === 'finished'
            ? stopClock(state.clock, room.snapshot.at)
            : state.clock
        }
        marks={last ? [{ side: last.seat, pit: last.pit, kind: 'last' }] : []}
        onSow={sow}
      />
      <div class="kalah-panel card">
        <div class="kalah-status" data-yours={active !== null && active === side}>
          <h2>{headline}</h2>
          <p class="muted small">
            {over ? (
              result.reason
            ) : last ? (
              moveInWords(cast, last)
            ) : (
              <Hint playing={side !== null} />
            )}
          </p>
        </div>
        {over && (
          <div class="kalah-afterwards row">
            <Rematch room={room} />
            {moves.length > 0 && (
              <button type="button" class="button" onClick={() => onReview(0)}>
                Review
              </button>
            )}
          </div>
        )}
        {side !== null && <EndGameControls room={room} side={side} />}
        <MoveList cast={cast} moves={moves} onPick={onReview} />
      </div>
    </>
  );
}

function Hint({ playing }: { playing: boolean }): VNode {
  if (!playing) return <>The fuller store wins.</>;
  return matchMedia('(hover: none)').matches ? (
    <>Tap a pit to sow it. Hold it to see where it ends.</>
  ) : (
    <>Click a pit to sow it, or press its number.</>
  );
}
