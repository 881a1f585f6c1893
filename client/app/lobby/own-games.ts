import { useState } from 'preact/hooks';
import type { OwnRoom, RoomPage } from '../../../shared/protocol/index.js';
import { client } from '../kit/client.js';
import { usePolled, type Polled } from './polling.js';

export type OwnGame = OwnRoom<number | null>;

export interface OwnGames {
  games: OwnGame[];
  /** Absent once the oldest is there. */
  loadMore?: () => Promise<void>;
}

/** This player's rooms. The newest page is kept current, and older ones stay as they were read. */
export function useOwnGames(): Polled<OwnGames> {
  const { value: newest, denial } = usePolled(() => client.listMyRooms(), { whileHidden: true });
  const [read, setRead] = useState<RoomPage<OwnGame>>();
  if (!newest) return { denial };

  const games = joined(newest.rooms, read?.rooms ?? []);
  const { cursor } = read ?? newest;
  async function loadMore(): Promise<void> {
    const older = await client.listMyRooms({ cursor });
    // With the newer ones, or a room that a new one pushes off the newest page would go missing.
    setRead({ rooms: joined(games, older.rooms), cursor: older.cursor });
  }
  return { value: { games, loadMore: cursor === null ? undefined : loadMore } };
}

function joined(newer: OwnGame[], older: OwnGame[]): OwnGame[] {
  const known = new Set(newer.map(({ room }) => room.id));
  return [...newer, ...older.filter(({ room }) => !known.has(room.id))];
}
