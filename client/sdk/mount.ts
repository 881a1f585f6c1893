import type { Game } from '../../shared/game/game.js';
import type { LiveRoom } from './live-room.js';

/** `HTMLElement`, in a way that also compiles for Node, which has none. */
type Element = typeof globalThis extends { HTMLElement: { prototype: infer Type } } ? Type : never;

type Mounted = (() => unknown) | undefined;

export interface MountContext {
  /** Whether the room is the replay of a finished game, in which nothing can be changed. */
  replay: boolean;
}

/** What the `index.js` of a game's page exports as `mount`. It may give a function that cleans up. */
export type Mount<G extends Game = Game> =
  | ((element: Element, room: LiveRoom<G>, context: MountContext) => Mounted | Promise<Mounted>)
  | ((element: Element, room: LiveRoom<G>, context: MountContext) => void | Promise<void>);
