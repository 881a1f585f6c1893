import type { Game } from '../../../shared/game.js';
import type { CreateRequest, MatchRequest } from '../../../shared/protocol.js';
import type { LiveRoom } from '../../sdk/index.js';
import { client, playerName } from './client.js';
import { navigate, roomPath } from './navigation.js';
import { showError } from './notices.js';
import { remembered } from './store.js';

/** A room that was joined on the way to its page. */
let arrival: LiveRoom | null = null;

/** The quick match that this browser waits in. The server frees that seat during a reload. */
const sought = remembered('quick-match');

function goTo(room: LiveRoom): void {
  arrival = room;
  if (room.snapshot.seeking) sought.value = room.id;
  navigate(roomPath(room.id));
}

/** Joins for a room's page. Opening a link gives back a seat, and never takes a new one. */
export async function enterRoom(roomId: string): Promise<LiveRoom> {
  const joined = arrival;
  arrival = null;
  if (joined?.id === roomId) return joined;
  const room = await client.join(roomId, { as: 'returning' });
  if (room.snapshot.seeking && sought.value === roomId) {
    // If others were quicker, there is still their game to watch.
    await room.sit(playerName.value).catch(showError);
  }
  return room;
}

const givenUp = new WeakSet<LiveRoom>();

/** Frees the seat in a waiting room once its page is left. */
export function giveUpSeat(room: LiveRoom): void {
  givenUp.add(room);
}

/** A seat that waits for a friend is kept, but a quick match is called off. */
export function leaveRoom(room: LiveRoom): Promise<void> {
  if (sought.value === room.id) sought.value = '';
  return room.leave({ keepSeat: !room.snapshot.seeking && !givenUp.has(room) });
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
  const named: MatchRequest = { ...request, name: playerName.value };
  goTo(await client.match(named));
}
