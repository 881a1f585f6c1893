import type { Game } from '../../../shared/game.js';
import type { CreateRequest, MatchRequest } from '../../../shared/protocol.js';
import type { LiveRoom } from '../../sdk/index.js';
import { client, playerName } from './client.js';
import { navigate, roomPath } from './navigation.js';

/** A room that was joined on the way to its page. */
let arrival: LiveRoom | null = null;

function goTo(room: LiveRoom): void {
  arrival = room;
  navigate(roomPath(room.id));
}

/** Joins for a room's page. Opening a link gives back a seat, and never takes a new one. */
export function enterRoom(roomId: string): Promise<LiveRoom> {
  const joined = arrival;
  arrival = null;
  return joined?.id === roomId ? Promise.resolve(joined) : client.join(roomId, { as: 'returning' });
}

export async function sitDown(roomId: string): Promise<void> {
  goTo(await client.join(roomId, { as: 'player', name: playerName.value }));
}

/**
 * Makes a room, takes its first free seat if it has one, and goes there. With `bots: { 1: 'easy' }`
 * it is a game against the computer, and with `open: true` one for a shared screen.
 */
export async function startRoom<G extends Game>(request: CreateRequest<G>): Promise<void> {
  const { id, seats } = await client.create(request);
  if (seats.includes(null)) await sitDown(id);
  else navigate(roomPath(id));
}

/** Sits down with the next person who wants the same game, and goes there. */
export async function quickMatch<G extends Game>(request: MatchRequest<G>): Promise<void> {
  goTo(await client.match<Game>({ ...request, name: playerName.value }));
}
