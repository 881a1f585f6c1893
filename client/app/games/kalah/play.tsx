import type { VNode } from 'preact';
import { stopClock } from '../../../../shared/game/clock.js';
import type { Side } from '../../../../shared/games/kalah/board.js';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { KalahEvent } from '../../../../shared/games/kalah/state.js';
import type { ViewProps } from '../../kit/game-page.js';
import { characterKeys, Rematch, useStore } from '../../kit/index.js';
import { actingSide } from './acting.js';
import { usePlayback } from './board/playback.js';
import { Controls } from './controls.js';
import { MoveList } from './move-list.js';
import { useSeenLive, type Move } from './moves.js';
import { Notices } from './notices.js';
import { useNumberKeys, useSowing } from './sowing.js';
import { Table } from './table.js';
import { castOf, moveInWords, newsInWords, resultInWords, turnInWords } from './words.js';

export interface GameProps extends ViewProps<Kalah> {
  moves: Move[];
  near: Side;
  /** Reviews the position after so many moves. `null` returns to the game. */
  onReview: (ply: number | null) => void;
}

interface PlayProps extends GameProps {
  /** What happened last, as far as the log has come. */
  latest: KalahEvent | undefined;
}

/** The game as it stands. */
export function Play({ room, moves, near, latest, onReview }: PlayProps): VNode {
  const { predicted: state, status } = room;
  const cast = castOf(room);
  const { ahead, play } = useSowing(room);
  const live = useSeenLive(room);
  const queue = [...live.moves, ...ahead];
  const { move, frame } = usePlayback(state, queue);
  const last = move ?? queue.at(-1) ?? moves.at(-1);
  // Nobody should move in a position that they have not begun to see.
  const behind = move !== undefined && move !== queue.at(-1);
  const side = actingSide(room);
  const sow = behind ? undefined : play;
  useNumberKeys(room, sow);

  const over = status === 'finished' && !move;
  const active = status === 'waiting' || over ? null : behind ? move.seat : state.turn;
  const result = resultInWords(cast, state);
  const news =
    newsInWords(cast, ahead.at(-1) ?? live.latest ?? latest) ?? (last && moveInWords(cast, last));

  return (
    <>
      <Table
        room={room}
        state={state}
        frame={frame}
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
      <div class="kalah-desk">
        <Notices room={room}>
          {over && (
            <div class="kalah-result card">
              <div class="kalah-status">
                <h2>{result.title}</h2>
                <p class="muted small">{result.reason}</p>
              </div>
              {moves.length > 0 && (
                <button type="button" class="button" onClick={() => onReview(0)}>
                  Review
                </button>
              )}
              <Rematch room={room} />
            </div>
          )}
        </Notices>
        <div class="kalah-panel card">
          {!over && (
            <div class="kalah-status" data-yours={active !== null && active === side}>
              <h2>{active === null ? 'Waiting for an opponent' : turnInWords(cast, active)}</h2>
              <p class="muted small">{news ?? <Hint playing={side !== null} />}</p>
            </div>
          )}
          {side !== null && <Controls room={room} side={side} />}
          <MoveList cast={cast} moves={moves} onPick={onReview} />
        </div>
      </div>
    </>
  );
}

function Hint({ playing }: { playing: boolean }): VNode {
  const keys = useStore(characterKeys) === 'on';
  if (!playing) return <>The fuller store wins.</>;
  return matchMedia('(hover: none)').matches ? (
    <>Tap a pit to sow it. Hold it to see where it ends.</>
  ) : (
    <>Click a pit to sow it{keys && ', or press its number'}.</>
  );
}
