import type { Game } from '../../shared/game/game.js';
import type { LiveRoom } from './live-room.js';

/** `HTMLElement`, in a way that also compiles for Node, which has none. */
type Element = typeof globalThis extends { HTMLElement: { prototype: infer Type } } ? Type : never;

type Mounted = (() => unknown) | undefined;

/** What the `index.js` of a game's page exports as `mount`. It may give a function that cleans up. */
export type Mount<G extends Game = Game> =
  | ((element: Element, room: LiveRoom<G>) => Mounted | Promise<Mounted>)
  | ((element: Element, room: LiveRoom<G>) => void | Promise<void>);
