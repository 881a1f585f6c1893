import { z } from 'zod';
import type { EventOf, Game, ViewOf } from '../game/game.js';
import { publicMetadataSchema } from '../room/document.js';
import { momentSchema } from './room.js';

/** It has a field of the metadata only when that has changed. */
export const updateSchema = z.object({
  roomId: z.string(),
  ...momentSchema.shape,
  events: z.array(z.unknown()),
  ...publicMetadataSchema.partial().shape,
});

export interface Update<G extends Game = Game> extends z.output<typeof updateSchema> {
  state: ViewOf<G>;
  events: EventOf<G>[];
}

export interface Presence {
  roomId: string;
  online: boolean[];
  spectators: number;
}

/** `server:sending` comes ahead of a large message, if a client has asked with `auth.sizeNotices`. */
export interface SizeNotice {
  /** In characters of JSON. */
  length: number;
}

export interface ServerEvents {
  'room:update': (update: Update) => void;
  'room:presence': (presence: Presence) => void;
}
