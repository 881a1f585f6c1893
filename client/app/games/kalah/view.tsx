import type { ComponentType, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import type { ViewProps } from '../../kit/game-page.js';
import { showError, useRoomLog } from '../../kit/index.js';
import { useCommentary } from './commentary.js';
import { movesOf } from './moves.js';
import { Play, type GameProps } from './play.js';
import type { ReviewProps } from './review/review.js';
import './view.css';

export function KalahView({ room }: ViewProps<Kalah>): VNode {
  const log = useRoomLog(room);
  const moves = useMemo(() => movesOf(log), [log]);
  const [review, setReview] = useState<{ View: ComponentType<ReviewProps>; ply: number }>();
  useCommentary(room);

  function onReview(ply: number | null): void {
    if (ply === null) setReview(undefined);
    else if (review) setReview({ ...review, ply });
    else {
      import('./review/review.js')
        .then(({ Review }) => setReview({ View: Review, ply }))
        .catch(showError);
    }
  }

  const game: GameProps = { room, moves, near: room.seat === 1 ? 1 : 0, onReview };
  return (
    <div class="kalah">
      {review ? <review.View {...game} ply={review.ply} /> : <Play {...game} />}
    </div>
  );
}
