import type { Game } from '../../../shared/game/game.js';
import type { CreateRequest, MatchRequest, Room } from '../../../shared/protocol/index.js';
import type { LiveRoom } from '../../sdk/index.js';
import { client, playerName } from './client.js';
import { isDenial } from './denial.js';
import { isDeserted } from './deserted.js';
import { fixedName } from './identity.js';
import { navigate, path, roomPath } from './navigation.js';
import { showError } from './notices.js';
import { unreachable } from './reach.js';
import { remembered, Store } from './store.js';

/** A room that was joined on the way to its page. */
let arrival: LiveRoom | null = null;

/** The quick match that this browser waits in. The server frees that seat during a reload. */
const sought = remembered('quick-match');

function goTo(room: LiveRoom, query = ''): void {
  arrival = room;
  if (room.snapshot.seeking) sought.value = room.id;
  navigate(roomPath(room.id) + query);
}

/**
 * Joins for a room's page, until `leaving` aborts. Opening a link gives back a seat, and never takes
 * a new one.
 */
export async function enterRoom(roomId: string, leaving: AbortSignal): Promise<LiveRoom> {
  const joined = arrival?.id === roomId ? arrival : null;
  arrival = null;
  const room = joined ?? (await client.join(roomId, { as: 'returning', signal: leaving }));
  leaving.addEventListener('abort', () => leaveRoom(room));
  const wasSeeking = !joined && room.snapshot.seeking && sought.value === roomId;
  if (wasSeeking || hasInheritedName(room)) {
    // If others were quicker, there is still their game to watch.
    await room.sit(playerName.value).catch((error: unknown) => leaving.aborted || showError(error));
  }
  return room;
}

/** The rematch of the room that was last left. */
let sequel: string | undefined;

/** A rematch copies the names of a finished game, which a new name does not reach. */
const hasInheritedName = ({ id, seat, seats, status }: LiveRoom): boolean =>
  id === sequel &&
  fixedName() === undefined &&
  status !== 'finished' &&
  seat !== null &&
  seats[seat]?.name !== playerName.value;

/** A seat that waits for a friend is kept, but a quick match is called off. */
function leaveRoom(room: LiveRoom): void {
  sequel = room.snapshot.next;
  if (sought.value === room.id) sought.value = '';
  room.leave({ keepSeat: !room.snapshot.seeking }).catch(() => undefined);
}

/** The start of a game that the server has yet to answer. */
export const starting = new Store<AbortController | null>(null);

path.onChange(() => starting.value?.abort());

const PATIENCE_MS = 15_000;

const NOT_STARTED = new Error('The server cannot be reached, so your game has not started.');

unreachable.onChange(() => unreachable.value && starting.value?.abort(NOT_STARTED));

/**
 * A start is called off by the next one, by leaving the page, or by its Cancel button. It fails if
 * the server is out of reach or does not answer, so that no game begins long after the click.
 */
async function start(steps: (signal: AbortSignal) => Promise<void>): Promise<void> {
  starting.value?.abort();
  if (unreachable.value) throw NOT_STARTED;
  const attempt = new AbortController();
  const { signal } = attempt;
  const deadline = setTimeout(() => attempt.abort(NOT_STARTED), PATIENCE_MS);
  starting.value = attempt;
  try {
    await steps(signal);
  } catch (error) {
    if (!signal.aborted || signal.reason === NOT_STARTED) throw error;
  } finally {
    clearTimeout(deadline);
    if (starting.value === attempt) starting.value = null;
  }
}

async function takeSeat(roomId: string, signal: AbortSignal, query = ''): Promise<void> {
  goTo(await client.join(roomId, { as: 'player', name: playerName.value, signal }), query);
}

/** Joins a room from a list, which may be too old to know that it was cancelled. */
export function sitDown(roomId: string): Promise<void> {
  return start(async (signal) => {
    if (await wasCancelled(roomId, signal)) navigate(roomPath(roomId));
    else await takeSeat(roomId, signal);
  });
}

async function wasCancelled(roomId: string, signal: AbortSignal): Promise<boolean> {
  try {
    const { room } = await client.request<{ room: Room }>(`api/rooms/${roomId}`, undefined, signal);
    return isDeserted(room);
  } catch (error) {
    // Looking counts as watching, which a site may forbid to those whom it lets play.
    if (isDenial(error)) return false;
    throw error;
  }
}

/**
 * Makes a room, takes its first free seat if it has one, and goes there. With `bots: { 1: 'easy' }`
 * it is a game against the computer, and with `open: true` one for a shared screen. A `query`
 * goes into the link, for the game's view.
 */
export function startRoom<G extends Game>(request: CreateRequest<G>, query = ''): Promise<void> {
  return createRoom(request, true, query);
}

/** Makes a room with a code, and goes there as its host. With `play`, the host takes a seat too. */
export function hostRoom<G extends Game>(
  request: CreateRequest<G>,
  { play }: { play: boolean },
): Promise<void> {
  return createRoom({ ...request, code: true }, play);
}

function createRoom(request: CreateRequest, play: boolean, query = ''): Promise<void> {
  return start(async (signal) => {
    const { id, seats } = await client.create({ ...request, signal });
    if (play && seats.includes(null)) await takeSeat(id, signal, query);
    else navigate(roomPath(id) + query);
  });
}

/** Sits down with the next person who wants the same game, and goes there. */
export function quickMatch<G extends Game>(request: MatchRequest<G>): Promise<void> {
  const named: MatchRequest = { ...request, name: playerName.value };
  return start(async (signal) => goTo(await client.match({ ...named, signal })));
}
