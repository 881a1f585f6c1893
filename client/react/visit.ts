import { useMemo } from 'react';
import type { Game } from '../../shared/game/game.js';
import { ignore } from '../sdk/abort.js';
import type { Client, JoinOptions, MatchOptions } from '../sdk/client.js';
import type { LiveRoom } from '../sdk/index.js';
import { useResource } from './resource.js';
import { useRoom } from './room.js';

/** A room that was asked for. With none asked for, all three are empty. */
export interface Visit<G extends Game = Game> {
  /** As `useRoom` gives it. */
  room: LiveRoom<G> | null;
  /** Why there will be no room. A refusal is a `ParlourError`. */
  error: Error | null;
  pending: boolean;
}

/** Asks a client for a room. The `key` tells one request from another. */
interface Request<G extends Game> {
  key: string;
  enter(client: Client, signal: AbortSignal): Promise<LiveRoom<G>>;
}

/** Joins a room for as long as the component is on the page. Its going keeps the seat. */
export function useJoin<G extends Game = Game>(
  client: Client | null,
  roomId: string | null | undefined,
  options: JoinOptions<G>,
): Visit<G> {
  const request = (id: string): Request<G> => ({
    key: `${options.as} ${id}`,
    enter: ({ join }, signal) => join(id, { ...options, signal }),
  });
  return useVisit(client, roomId ? request(roomId) : null);
}

/** Looks for other players. If the component goes before the game starts, so does its seat. */
export function useMatch<G extends Game = Game>(
  client: Client | null,
  wish: MatchOptions<G> | null,
): Visit<G> {
  const key = JSON.stringify([wish?.game, wish?.options]);
  const last = useMemo((): { room?: LiveRoom<G>; token?: string } => ({}), [key]);
  return useVisit(
    client,
    wish && {
      key,
      async enter({ join, match, token }, signal) {
        // A component that was only hidden, or has connected anew, comes back to its game.
        const begun = last.token === token && !last.room?.snapshot.seeking && last.room;
        last.room = await (begun
          ? join(begun.id, { as: 'returning', predict: wish.predict, signal })
          : match({ ...wish, signal }));
        last.token = token;
        return last.room;
      },
    },
  );
}

type Outcome<G extends Game> = { room?: LiveRoom<G>; error?: Error };

function useVisit<G extends Game>(client: Client | null, request: Request<G> | null): Visit<G> {
  const outcome = useResource<Outcome<G>>(
    client && request && ((show) => visit(client, request, show)),
    // Every copy of one client has the same methods.
    [client?.join, request?.key],
  );
  const room = useRoom(outcome?.room ?? null);
  return { room, error: outcome?.error ?? null, pending: request !== null && outcome === null };
}

function visit<G extends Game>(
  client: Client,
  request: Request<G>,
  show: (outcome: Outcome<G>) => void,
): () => void {
  const going = new AbortController();
  const { signal } = going;
  request.enter(client, signal).then(
    (room) => {
      const leave = (): void => void room.leave({ keepSeat: !room.snapshot.seeking }).catch(ignore);
      signal.addEventListener('abort', leave);
      if (signal.aborted) leave();
      else show({ room });
    },
    (error: unknown) => {
      if (!signal.aborted)
        show({ error: error instanceof Error ? error : new Error(String(error)) });
    },
  );
  return () => going.abort();
}
