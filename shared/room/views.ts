import { readState, showEvents, showState, versionOf } from '../game/referee.js';
import type { Room } from '../protocol/room.js';
import { publicMetadataSchema } from './document.js';
import type { Snapshot } from './log.js';

// All that leaves a room passes through this file, so nothing else needs to know what is secret.

export function viewState({ game, document }: Snapshot, seat: number | null): unknown {
  return showState(game, readState(game, document), seat);
}

export function viewRoom(room: Snapshot, seat: number | null): Room {
  return roomAround(room, viewState(room, seat));
}

/** With the game's whole state, for the host's own code. */
export function revealRoom(room: Snapshot): Room {
  return roomAround(room, readState(room.game, room.document));
}

function roomAround({ header, head, document }: Snapshot, state: unknown): Room {
  const options: unknown = JSON.parse(header.options);
  return {
    id: header.id,
    game: header.game,
    options,
    listed: header.listed,
    open: header.open,
    seeking: header.seekKey !== null && document.status === 'waiting',
    createdAt: header.createdAt,
    seq: head.seq,
    at: head.at,
    status: document.status,
    state,
    ...publicMetadataSchema.parse(document),
  };
}

/** Makes each seat's `Update` for a room's latest entry, as JSON. */
export function viewUpdates(
  before: Snapshot | null,
  room: Snapshot,
): (seat: number | null) => string {
  const { game, header, head } = room;
  const start = `{"roomId":"${header.id}","seq":${head.seq},"at":${head.at},"status":"${head.status}"`;
  const end = `${changedMetadata(before, room)}}`;
  // Where nothing is hidden, the stored text goes out as it is.
  const asStored = !game.view && head.version === versionOf(game);
  return (seat) => {
    const state = asStored ? head.state : JSON.stringify(viewState(room, seat));
    return `${start},"state":${state},"events":${showEvents(game, head.events, seat)}${end}`;
  };
}

/** The public fields that differ, as JSON with a comma before each. */
function changedMetadata(before: Snapshot | null, { head, document }: Snapshot): string {
  if (head.metadata === null && head.status === before?.document.status) return '';
  const was: Record<string, unknown> = before ? publicMetadataSchema.parse(before.document) : {};
  return Object.entries(publicMetadataSchema.parse(document))
    .filter(([field, value]) => JSON.stringify(value) !== JSON.stringify(was[field]))
    .map(([field, value]) => `,"${field}":${JSON.stringify(value)}`)
    .join('');
}
