import { h, type ComponentType, type VNode } from 'preact';
import type { Game } from '../../../shared/game/game.js';
import type { Room } from '../../../shared/protocol/index.js';
import type { LiveRoom, Predict } from '../../sdk/index.js';

export interface ViewProps<G extends Game = Game> {
  room: LiveRoom<G>;
}

/**
 * What a game's folder gives the page. All of it but the view loads with the lobby, so keep it
 * light, and import only types from a module that uses zod.
 */
export interface GamePage<G extends Game = Game> {
  /** The `id` of the game's rules. */
  id: string;
  title: string;
  /** One sentence that makes somebody want to play. */
  blurb: string;
  /** A decorative `<svg viewBox="0 0 320 180">` with its own background. Its edges may be cropped. */
  Art: ComponentType;
  /** The game's options and its ways to start, built on the kit's `StartPanel`. */
  Start: ComponentType;
  /** The rules in brief, a sentence or two each. */
  rules(room: Room<G>): string[];
  /** Set if letters or digits are shortcuts in the view. The frame then has a switch for them. */
  characterKeys?: true;
  /** One short line for lists of rooms, without the title or the players: "6 pits · 12–9". */
  summary(room: Room<G>): string;
  /**
   * How a finished game ended, to follow "Ann won", "Drawn" or "Ended". By default its scores. If
   * there are words for a game without a result, its view tells of that ending, and not the frame.
   */
  ending?(room: Room<G>): string | undefined;
  /** Whether a spectator may be busy with the finished game. The view then offers its rematch. */
  isReplaying?(): boolean;
  /** Set if the query in a room's link holds for its rematch too. */
  keepsQuery?: true;
  /** Frees any further seats that the view took, as the player cancels a waiting room. */
  onCancel?(roomId: string): Promise<void>;
  /**
   * Imports what plays one's own actions ahead of the server, for the room's `predicted`. It may
   * find that there is none. It is called once for each visit to a room, beside `loadView`.
   */
  loadPredict?(): Promise<Predict<G> | undefined>;
  /**
   * Imports the view, which gets the page's full width, also while the room waits for players. It
   * is drawn again whenever the room changes, and mounted afresh for another room. The frame around
   * it has the `h1`, the invitation, free seats, presence, the connection's state and the rules.
   * The view places the kit's `Rematch`.
   */
  loadView(): Promise<ComponentType<ViewProps<G>>>;
}

/** Lets pages of different games share a list, by checking a room's game before each use. */
export function defineGamePage<G extends Game>(page: GamePage<G>): GamePage {
  const isOurs = (room: { game: string }): room is Room<G> => room.game === page.id;
  const isLive = (room: { snapshot: { game: string } }): room is LiveRoom<G> =>
    isOurs(room.snapshot);
  return {
    ...page,
    rules: (room: { game: string }) => (isOurs(room) ? page.rules(room) : []),
    summary: (room: { game: string }) => (isOurs(room) ? page.summary(room) : ''),
    ending: (room: { game: string }) => (isOurs(room) ? page.ending?.(room) : undefined),
    async loadView() {
      const View = await page.loadView();
      return ({ room }: { room: { snapshot: { game: string } } }): VNode<ViewProps<G>> | null =>
        isLive(room) ? h(View, { room }) : null;
    },
  };
}
