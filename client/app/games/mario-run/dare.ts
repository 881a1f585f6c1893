import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { MarioRun } from '../../../../shared/games/mario-run/game.js';
import { ParlourError, type LiveRoom } from '../../../sdk/index.js';
import { client, isDenial, navigate, remembered, roomPath } from '../../kit/index.js';

type RunRoom = LiveRoom<MarioRun>;

/** The finished run that this one is set against, or why it cannot be. */
export type Dare = { rival: RunRoom } | { problem: string };

const KEPT_DARES = 200;

/** This browser's runs and their rivals, as a query, since a list of games links to a run alone. */
const taken = remembered('mario-run.dares');

/** What a run's link ends in, to set it against another. */
export const against = (rivalId: string): string => `?${new URLSearchParams({ dare: rivalId })}`;

const rivalInLink = (): string | null => new URLSearchParams(location.search).get('dare');

function useRivalId(room: RunRoom): string | null {
  const rivalId = rivalInLink() ?? new URLSearchParams(taken.value).get(room.id);
  useLayoutEffect(() => {
    if (!rivalId) return;
    if (!rivalInLink()) navigate(roomPath(room.id) + against(rivalId), { replace: true });
    if (room.seat === null) return;
    const others = [...new URLSearchParams(taken.value)].filter(([id]) => id !== room.id);
    taken.value = String(new URLSearchParams([...others, [room.id, rivalId]].slice(-KEPT_DARES)));
  }, [room, rivalId]);
  return rivalId === room.id ? null : rivalId;
}

function judge(rival: RunRoom, { options }: RunRoom): Dare {
  if (rival.ended) return { problem: 'The run to beat is no longer there.' };
  if (rival.snapshot.game !== 'mario-run') return { problem: 'The game to beat is not a run.' };
  if (rival.options.seed !== options.seed) {
    return { problem: 'The run to beat was on another course.' };
  }
  if (rival.options.mode !== options.mode) {
    return { problem: 'The run to beat was in another mode.' };
  }
  return rival.status === 'finished' ? { rival } : { problem: 'The run to beat is not over yet.' };
}

function explain(error: unknown): Dare {
  if (isDenial(error)) return { problem: `The run to beat cannot be read. ${error.message}` };
  const gone = error instanceof ParlourError && ['NOT_FOUND', 'BAD_REQUEST'].includes(error.code);
  return { problem: `The run to beat ${gone ? 'is no longer there' : 'cannot be read'}.` };
}

/** The dare that the page's link names, once it has been looked up. */
export function useDare(room: RunRoom): Dare | null {
  const rivalId = useRivalId(room);
  const [dare, setDare] = useState<Dare | null>(null);

  useEffect(() => {
    if (!rivalId) return undefined;
    const leaving = new AbortController();
    const { signal } = leaving;
    const follow = (rival: RunRoom): void => {
      const stop = rival.onChange(() => setDare(judge(rival, room)));
      setDare(judge(rival, room));
      signal.addEventListener('abort', () => {
        stop();
        rival.leave({ keepSeat: true }).catch(() => undefined);
      });
    };
    // As `returning`, the room tells whether it is this player's own.
    client
      .join<MarioRun>(rivalId, { as: 'returning', signal })
      .then(follow, (error: unknown) => signal.aborted || setDare(explain(error)));
    return () => {
      leaving.abort();
      setDare(null);
    };
  }, [room, rivalId]);

  return dare;
}
