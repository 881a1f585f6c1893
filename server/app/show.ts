import type { Game } from '../../shared/game/game.js';
import { throughJson } from '../../shared/patch/copy.js';
import type { Snapshot } from '../../shared/room/log.js';
import { usersOf } from '../../shared/room/people.js';
import { revealRoom, viewRoom } from '../../shared/room/views.js';
import type { RoomWithUsers } from './options.js';
import type { CollectedRoom, WholeRoom } from './parlour.js';

// Rooms for the site's code, which knows their game, as nothing here could check. It gets a copy, to change as it likes.

const collectionOf = ({ header: { collection } }: Snapshot): { collection?: string } =>
  collection === null ? {} : { collection };

export function showToCaller<G extends Game>(room: Snapshot, seat: number | null): CollectedRoom<G>;
export function showToCaller(room: Snapshot, seat: number | null): CollectedRoom {
  return { ...throughJson(viewRoom(room, seat)), ...collectionOf(room) };
}

export function showWhole<G extends Game>(room: Snapshot): WholeRoom<G>;
export function showWhole(room: Snapshot): WholeRoom {
  const { data: json } = room.header;
  const data: unknown = json === null ? undefined : JSON.parse(json);
  return {
    ...throughJson(revealRoom(room)),
    ...collectionOf(room),
    ...(json !== null && { data }),
  };
}

export const showWithUsers = (room: Snapshot): RoomWithUsers => ({
  room: showWhole(room),
  users: usersOf(room.document),
});
