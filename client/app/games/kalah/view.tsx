import type { ComponentType, VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Kalah } from '../../../../shared/games/kalah/game.js';
import { Lazy } from '../../frame/lazy.js';
import type { ViewProps } from '../../kit/game-page.js';
import { logDenial, useRoomLog, useStore } from '../../kit/index.js';
import { useCommentary } from './commentary.js';
import { movesOf } from './moves.js';
import { Play, type GameProps } from './play.js';
import { useReviewPlace } from './review-place.js';
import type { ReviewProps } from './review/review.js';
import './view.css';

export { predict } from './predict.js';

const loadReview = async (): Promise<ComponentType<ReviewProps>> =>
  (await import('./review/review.js')).Review;

export function KalahView({ room }: ViewProps<Kalah>): VNode {
  const log = useRoomLog(room);
  const moves = useMemo(() => movesOf(log), [log]);
  const [wanted, onReview] = useReviewPlace();
  const place = useStore(logDenial) ? null : wanted;
  useCommentary(room);

  // Fetched ahead, the review also opens offline. `Lazy` reports a failure once that matters.
  const begun = moves.length > 0;
  useEffect(() => {
    if (begun) loadReview().catch(() => undefined);
  }, [begun]);

  if (place !== null && log.length === 0) return <p class="loading muted">Loading…</p>;
  const game: GameProps = { room, moves, near: room.seat === 1 ? 1 : 0, onReview };
  return (
    <div class="kalah">
      {place === null ? (
        <Play {...game} latest={log.findLast(({ events }) => events.length > 0)?.events[0]} />
      ) : (
        // A takeback may have undone the move in view.
        <Lazy load={loadReview} props={{ ...game, ply: Math.min(place, moves.length) }} />
      )}
    </div>
  );
}
